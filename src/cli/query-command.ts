import { executeRequest, type Request } from '../api/execute.ts';
import type { Limits } from '../corpus/limits.ts';
import { Engine } from '../engine/engine.ts';
import type { Store } from '../store/store.ts';
import { note, print, reportBug } from './terminal.ts';

export async function queryCommand(store: Store, request: Request, limits: Limits): Promise<void> {
  const result = await executeRequest(new Engine(store, { limits }), request, reportBug);
  print(JSON.stringify(result, null, process.stdout.isTTY ? 2 : undefined));
  for (const message of new Set(result.errors?.map((error) => error.message))) note(`Error: ${message}`);
  if (result.errors) process.exitCode = 1;
}
