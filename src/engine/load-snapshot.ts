import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../corpus/errors.ts';
import { Knowledge } from '../corpus/knowledge.ts';
import { type Limits, limitExceeded } from '../corpus/limits.ts';
import { quote } from '../corpus/text.ts';
import { estimatedBytes, Projector } from '../graph/projection.ts';
import { suppliedBytes, suppliedGraph } from '../graph/supplied.ts';
import type { Head, Store } from '../store/store.ts';
import type { Snapshot } from './memory.ts';
import { loadOutline } from './outline/outline.ts';

const PUBLISHED_POLL_MS = 100;

export interface LoadOptions {
  unmerged?: boolean;
  /** Over the budget, give an outline if the store publishes a graph. `expected` saves reading units to find out. */
  outline?: 'allowed' | 'expected';
}

/** The newest head, once the graph shows it. */
async function publishedHead(store: Store, { corpus, uid }: Head, { seconds }: Limits): Promise<Head> {
  for (const deadline = Date.now() + 1000 * seconds; Date.now() < deadline; await sleep(PUBLISHED_POLL_MS)) {
    const head = (await store.heads()).find((found) => found.uid === uid);
    if (!head) break;
    if (head.edgesVersion === head.version) return head;
  }
  throw new UserError('CONFLICT', `${quote(corpus)} is answered from its edges in Neo4j, which are being written.`);
}

async function outlineOf(
  store: Store,
  wanted: Head,
  limits: Limits,
  isKnownToBeLarge: boolean,
): Promise<Snapshot | undefined> {
  const head = await publishedHead(store, wanted, limits);
  const reader = store.graphAt?.(head);
  if (!reader) return undefined;
  const [size, facts] = await Promise.all([reader.size(), store.facts(head)]);
  const knowledge = new Knowledge(facts);
  const fits = !isKnownToBeLarge && estimatedBytes(size, knowledge) <= limits.memoryBytes;
  return fits ? undefined : loadOutline(store, reader, { head, knowledge, size, limits });
}

export async function loadSnapshot(
  store: Store,
  head: Head,
  limits: Limits,
  { unmerged, outline }: LoadOptions = {},
): Promise<Snapshot> {
  const expected = outline === 'expected' && (await outlineOf(store, head, limits, false));
  if (expected) return expected;
  const facts = await store.facts(head);
  const knowledge = new Knowledge(unmerged ? facts.filter(({ kind }) => kind !== 'merge') : facts);
  const resident = { head, key: head.corpus, spentCounting: 0 };
  const tooLarge = (need: number): UserError =>
    limitExceeded(limits, 'memoryBytes', { subject: `The corpus ${quote(head.corpus)}`, need, remedy: 'Split it' });
  const supplied = suppliedGraph(facts, knowledge);
  if (supplied) {
    const bytes = suppliedBytes(supplied.graph);
    if (bytes > limits.memoryBytes) throw tooLarge(bytes);
    return { ...supplied, ...resident, unitIds: [], bytes };
  }

  const projector = new Projector(knowledge);
  const unread = { units: 0, items: 0, memberships: 0 };
  for await (const units of store.scan(head)) {
    if (projector.bytes <= limits.memoryBytes) projector.add(units);
    else if (outline && store.graphAt) break;
    else {
      unread.units += units.length;
      for (const { members } of units) unread.memberships += members.length;
    }
  }
  if (projector.bytes <= limits.memoryBytes) return { ...projector.finish(), ...resident, bytes: projector.bytes };
  if (outline && store.graphAt) return (await outlineOf(store, head, limits, true)) as Snapshot;
  throw tooLarge(projector.bytes + estimatedBytes(unread));
}
