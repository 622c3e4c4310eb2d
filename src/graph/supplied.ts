// A corpus of pair counts: a graph with no units, whose pairs were given and are no cache.
import { badInput } from '../corpus/errors.ts';
import { type Fact, isSupplied } from '../corpus/fact.ts';
import type { Knowledge } from '../corpus/knowledge.ts';
import type { Valued } from './attributes.ts';
import { BYTES_PER_ITEM_NAME, Catalog } from './catalog.ts';
import { type Graph, offsetsFor, sharedInts } from './graph.ts';

const MOST = 2 ** 32 - 1;

export function requireUnits({ supplied }: Graph, what: string): void {
  if (supplied) throw badInput(`${what} needs units, and this corpus holds pair counts only.`);
}

/** NaN where it is not known. */
export function unitCountOf({ supplied, dates }: Graph): number {
  return supplied ? (supplied.unitCount ?? NaN) : dates.length;
}

/** NaN where it is not known. */
export function itemCountOf({ supplied, counts }: Graph, item: number): number {
  return supplied?.hasItemCounts === false ? NaN : counts[item];
}

export function requireMargins(graph: Graph, what: string, { total = false } = {}): void {
  if (graph.supplied?.hasItemCounts === false)
    throw badInput(
      `${what} needs each item's own count, and these pair counts came without. Load them with --item-counts, or on a matrix's diagonal.`,
    );
  if (total && Number.isNaN(unitCountOf(graph)))
    throw badInput(`${what} needs the number of units, and these pair counts came without. Load them with --total.`);
}

export function suppliedBytes({ counts, pairs }: Graph): number {
  return BYTES_PER_ITEM_NAME * counts.length + 8 * (pairs?.ids.length ?? 0);
}

/** Undefined for a corpus that has no pair counts. */
export function suppliedGraph(facts: readonly Fact[], knowledge: Knowledge): Valued | undefined {
  if (!facts.some(isSupplied)) return undefined;
  const links = facts.filter((fact) => fact.kind === 'pair');
  const listed = facts.filter((fact) => fact.kind === 'count');
  const ids = new Set(listed.map(({ item }) => item));
  for (const { a, b } of links) ids.add(a).add(b);
  const held = [...ids];
  for (const id of ids) for (const parent of knowledge.hierarchy.parentsOf(id)) ids.add(parent);
  const catalog = new Catalog([...ids], knowledge);
  const ranks = new Map(Array.from({ length: catalog.size }, (_, item) => [catalog.id(item), item]));
  const rankOf = (id: string): number => ranks.get(id) as number;

  const ends = Uint32Array.from(links.flatMap(({ a, b }) => [rankOf(a), rankOf(b)]));
  const degrees = new Uint32Array(catalog.size);
  for (const item of ends) degrees[item]++;
  const pairs = { offsets: offsetsFor(degrees), ids: sharedInts(ends.length), counts: sharedInts(ends.length) };
  const free = Uint32Array.from(pairs.offsets);
  const sums = new Float64Array(catalog.size);
  ends.forEach((item, end) => {
    pairs.ids[free[item]] = ends[end ^ 1];
    pairs.counts[free[item]++] = links[end >>> 1].count;
    sums[item] += links[end >>> 1].count;
  });

  const given = new Map(listed.map(({ item, count }) => [item, count]));
  const hasItemCounts = held.every((id) => given.get(id) !== undefined);
  const counts = sharedInts(catalog.size);
  for (const id of held)
    counts[rankOf(id)] = hasItemCounts ? (given.get(id) as number) : Math.min(MOST, sums[rankOf(id)] || 1);
  const none = sharedInts(0);
  const graph: Graph = {
    members: { offsets: sharedInts(1), ids: none },
    holders: { offsets: sharedInts(catalog.size + 1), ids: none },
    dates: none,
    counts,
    pairs,
    supplied: { hasItemCounts, unitCount: facts.find((fact) => fact.kind === 'total')?.count },
  };
  return { graph, catalog };
}
