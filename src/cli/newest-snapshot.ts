import type { Limits } from '../corpus/limits.ts';
import { unknownName } from '../corpus/suggest.ts';
import { loadSnapshot } from '../engine/load-snapshot.ts';
import type { Snapshot } from '../engine/memory.ts';
import type { Store } from '../store/store.ts';

export async function newestSnapshot(
  store: Store,
  corpus: string,
  limits: Limits,
  options?: { unmerged?: boolean },
): Promise<Snapshot> {
  const heads = await store.heads();
  const head = heads.find((found) => found.corpus === corpus);
  if (!head)
    throw unknownName(
      'corpus',
      corpus,
      heads.map((other) => other.corpus),
    );
  return loadSnapshot(store, head, limits, options);
}
