import { UNDATED } from '../corpus/date.ts';
import { type Graph, rowOf } from '../graph/graph.ts';
import type { Meter } from '../graph/meter.ts';
import { PairCounter } from '../graph/pair-counter.ts';
import { intersection, partitionPoint, range, union } from '../graph/sorted.ts';
import { itemCountOf, requireUnits } from '../graph/supplied.ts';

export interface EvidenceQuery {
  items: readonly number[];
  /** Look among these units only. */
  within?: Uint32Array;
  /** And among those that hold any of these. */
  anyOf?: readonly number[];
}

/** The units that hold all the items, by date and id. */
export function unitsHolding(graph: Graph, meter: Meter, { items, within, anyOf }: EvidenceQuery): Uint32Array {
  requireUnits(graph, 'This field');
  const lists = items.map((item) => rowOf(graph.holders, item));
  if (within) lists.push(within);
  if (anyOf) {
    const narrowed = (item: number): Uint32Array => intersection([...lists, rowOf(graph.holders, item)], meter);
    return union(anyOf.map(narrowed), meter);
  }
  if (lists.length > 0) return intersection(lists, meter);
  meter.spend(graph.dates.length);
  return range(0, graph.dates.length);
}

/** NaN for an item with itself, where its count is not known. */
export function sharedCount(graph: Graph, meter: Meter, { a, b }: { a: number; b: number }): number {
  if (!graph.supplied) return unitsHolding(graph, meter, { items: [a, b] }).length;
  if (a === b) return itemCountOf(graph, a);
  const { ids, counts } = new PairCounter(graph, meter).row(a);
  return counts[ids.indexOf(b)] ?? 0;
}

export interface YearCount {
  year: number;
  count: number;
}

/** Years without units are left out, as are undated units. */
export function timeline({ dates }: Graph, units: Uint32Array): YearCount[] {
  const years: YearCount[] = [];
  for (let start = 0; start < units.length && dates[units[start]] !== UNDATED; ) {
    const year = Math.floor(dates[units[start]] / 10_000);
    const end = partitionPoint(start, units.length, (i) => dates[units[i]] < (year + 1) * 10_000);
    years.push({ year, count: end - start });
    start = end;
  }
  return years;
}

/** The first and last dates among the units, or among all. Both are UNDATED if none has a date. */
export function dateSpan({ dates }: Graph, units?: Uint32Array): { first: number; last: number } {
  const dateAt = (i: number): number => dates[units ? units[i] : i];
  const dated = partitionPoint(0, (units ?? dates).length, (i) => dateAt(i) !== UNDATED);
  return dated === 0 ? { first: UNDATED, last: UNDATED } : { first: dateAt(0), last: dateAt(dated - 1) };
}
