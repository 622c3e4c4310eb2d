import { type DateCode, periodEnd, periodStart, UNDATED } from '../corpus/date.ts';
import { type Graph, graphOf, rowOf } from './graph.ts';
import type { Meter } from './meter.ts';
import { difference, intersection, range, seek, union } from './sorted.ts';

export interface Scope {
  from?: DateCode;
  to?: DateCode;
  /** A unit must hold an item of each list. */
  having: readonly (readonly number[])[];
  /** And be in each of these lists of units. */
  within?: readonly Uint32Array[];
  without: readonly number[];
  maxUnitSize?: number;
}

export interface Narrowed {
  /** It keeps the whole graph's item ranks. */
  graph: Graph;
  /** For each of its units, the rank in the whole graph. */
  units: Uint32Array;
}

function datedWithin({ dates }: Graph, { from, to }: Scope): Uint32Array {
  if (from === undefined && to === undefined) return range(0, dates.length);
  return range(seek(dates, periodStart(from ?? 0)), seek(dates, to === undefined ? UNDATED : periodEnd(to) + 1));
}

/** A scope is just another graph, so every analysis works in it unchanged. */
export function narrow(graph: Graph, meter: Meter, scope: Scope): Narrowed {
  const { holders, members, counts, dates } = graph;
  const { having, within = [], without, maxUnitSize = Infinity } = scope;
  const size = (unit: number): number => members.offsets[unit + 1] - members.offsets[unit];
  meter.spend(dates.length + counts.length);

  const holding = having.map((items) =>
    union(
      items.map((item) => rowOf(holders, item)),
      meter,
    ),
  );
  let units = intersection([datedWithin(graph, scope), ...holding, ...within], meter);
  for (const item of without) units = difference(units, rowOf(holders, item), meter);
  units = units.filter((unit) => size(unit) <= maxUnitSize);

  meter.spend(4 * units.reduce((sum, unit) => sum + size(unit), 0));
  return { graph: graphOf(graph, units, { count: counts.length }), units };
}
