import type { Limits } from '../corpus/limits.ts';
import { unknownName } from '../corpus/suggest.ts';
import { loadSnapshot } from '../engine/load-snapshot.ts';
import type { Snapshot } from '../engine/memory.ts';
import type { Head, Store } from '../store/store.ts';

export async function newestHead(store: Store, corpus: string): Promise<Head> {
  const heads = await store.heads();
  const head = heads.find((found) => found.corpus === corpus);
  if (head) return head;
  throw unknownName(
    'corpus',
    corpus,
    heads.map((other) => other.corpus),
  );
}

export async function newestSnapshot(
  store: Store,
  corpus: string,
  limits: Limits,
  options?: { unmerged?: boolean },
): Promise<Snapshot> {
  return loadSnapshot(store, await newestHead(store, corpus), limits, options);
}
