import { type Graph, rowOf } from '../../graph/graph.ts';
import type { Meter } from '../../graph/meter.ts';
import { union } from '../../graph/sorted.ts';

/** Items that are treated as one, and the units that stand for them. */
export interface Literature {
  items: readonly number[];
  units: Uint32Array;
}

export function literatureOf(graph: Graph, meter: Meter, items: readonly number[]): Literature {
  const lists = items.map((item) => rowOf(graph.holders, item));
  return { items, units: union(lists, meter) };
}
