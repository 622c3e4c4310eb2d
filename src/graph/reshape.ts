import { IntList } from '../corpus/int-list.ts';
import { type Graph, graphOf, type Rows, rowOf } from './graph.ts';
import type { Meter } from './meter.ts';
import { range } from './sorted.ts';

/** Other items for the same units. */
export interface Reshaping {
  itemCount: number;
  /** What each old item becomes. */
  replacements: Rows;
  /** More items for each unit of the whole corpus, where attributes give them. */
  additions?: Rows;
}

/** `units` are the graph's units' ranks in the whole corpus. An item that comes twice counts once and adds up its weight. */
export function reshape(
  graph: Graph,
  meter: Meter,
  { itemCount, replacements, additions, units }: Reshaping & { units?: Uint32Array },
): Graph {
  const { members, dates } = graph;
  meter.spend(
    6 * (graph.counts.reduce((sum, count, item) => sum + count * rowOf(replacements, item).length, 0) + itemCount),
  );
  const offsets = new Uint32Array(dates.length + 1);
  const ids = new IntList();
  const weights: number[] = [];
  /** Where each item last stood among the members, plus 1. */
  const places = new Uint32Array(itemCount);
  const add = (unit: number, { offsets: starts, ids: items }: Rows, row: number, weight: number): void => {
    for (let k = starts[row]; k < starts[row + 1]; k++) {
      if (places[items[k]] > offsets[unit]) weights[places[items[k]] - 1] += weight;
      else {
        ids.push(items[k]);
        places[items[k]] = weights.push(weight);
      }
    }
  };
  for (let unit = 0; unit < dates.length; unit++) {
    for (let m = members.offsets[unit]; m < members.offsets[unit + 1]; m++)
      add(unit, replacements, members.ids[m], graph.weights ? graph.weights[m] : 1);
    if (additions) add(unit, additions, units ? units[unit] : unit, 1);
    offsets[unit + 1] = ids.length;
  }
  const source = {
    members: { offsets, ids: ids.view() },
    dates,
    weights: weights.some((weight) => weight !== 1) ? Float64Array.from(weights) : undefined,
  };
  return graphOf(source, range(0, dates.length), { count: itemCount });
}
