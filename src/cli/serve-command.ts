import { once } from 'node:events';
import { startServer } from '../api/http/server.ts';
import { Engine } from '../engine/engine.ts';
import type { Store } from '../store/store.ts';
import { uploadFlags } from './ingest-flags.ts';
import type { Settings } from './settings.ts';
import { print, reportBug } from './terminal.ts';
import { threadedWriting } from './threaded-writing.ts';

export interface ServeOptions {
  host: string;
  port: number;
  /** A query to show. It holds no single quote, so it needs no escaping for a shell. */
  sample?: string;
}

function curlCommand(url: string, query: string, hasToken: boolean): string {
  const authorization = hasToken ? ' -H "Authorization: Bearer $THROUGHLINE_TOKEN"' : '';
  return `curl ${url} -H 'Content-Type: application/json'${authorization} -d '${JSON.stringify({ query })}'`;
}

export async function serveCommand(
  store: Store,
  settings: Settings,
  { host, port, sample }: ServeOptions,
): Promise<void> {
  const { limits, token } = settings;
  const engine = new Engine(store, { limits, serving: true });
  try {
    const server = await startServer(engine, {
      host,
      port,
      token,
      report: reportBug,
      readFlags: uploadFlags,
      writing: threadedWriting(settings),
    });
    const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
    print(`Serving ${store.description} at ${server.url}\nTry this in another shell:\n`);
    print(curlCommand(server.url, sample ?? '{ corpora { name unitCount itemCount } }', Boolean(token)));
    await stopped;
    await server.close();
  } finally {
    await engine.close();
  }
}
