import { Knowledge } from '../corpus/knowledge.ts';
import { type Limits, limitExceeded } from '../corpus/limits.ts';
import { quote } from '../corpus/text.ts';
import { Projector } from '../graph/projection.ts';
import type { Head, Store } from '../store/store.ts';
import type { Snapshot } from './memory.ts';

export async function loadSnapshot(
  store: Store,
  head: Head,
  limits: Limits,
  { unmerged = false } = {},
): Promise<Snapshot> {
  const facts = await store.facts(head);
  const projector = new Projector(new Knowledge(unmerged ? facts.filter(({ kind }) => kind !== 'merge') : facts));
  for await (const units of store.scan(head)) {
    projector.add(units);
    if (projector.bytes > limits.memoryBytes) {
      throw limitExceeded(limits, 'memoryBytes', { subject: `The corpus ${quote(head.corpus)}`, remedy: 'Split it' });
    }
  }
  return { ...projector.finish(), head, key: head.corpus, bytes: projector.bytes, spentCounting: 0 };
}
