import { Knowledge } from '../corpus/knowledge.ts';
import { type Limits, limitExceeded } from '../corpus/limits.ts';
import { quote } from '../corpus/text.ts';
import { Projector } from '../graph/projection.ts';
import { suppliedBytes, suppliedGraph } from '../graph/supplied.ts';
import type { Head, Store } from '../store/store.ts';
import type { Snapshot } from './memory.ts';

export async function loadSnapshot(
  store: Store,
  head: Head,
  limits: Limits,
  { unmerged = false } = {},
): Promise<Snapshot> {
  const facts = await store.facts(head);
  const knowledge = new Knowledge(unmerged ? facts.filter(({ kind }) => kind !== 'merge') : facts);
  const resident = { head, key: head.corpus, spentCounting: 0 };
  const checkSize = (bytes: number): number => {
    if (bytes <= limits.memoryBytes) return bytes;
    throw limitExceeded(limits, 'memoryBytes', { subject: `The corpus ${quote(head.corpus)}`, remedy: 'Split it' });
  };
  const supplied = suppliedGraph(facts, knowledge);
  if (supplied) return { ...supplied, ...resident, unitIds: [], bytes: checkSize(suppliedBytes(supplied.graph)) };

  const projector = new Projector(knowledge);
  for await (const units of store.scan(head)) {
    projector.add(units);
    checkSize(projector.bytes);
  }
  return { ...projector.finish(), ...resident, bytes: projector.bytes };
}
