import { type Mask, passes } from '../graph/filter.ts';
import type { Graph } from '../graph/graph.ts';
import type { Meter } from '../graph/meter.ts';
import { BreadthFirst, type PathRules } from './breadth-first.ts';

export interface SeparationQuery extends PathRules {
  from: number;
  /** The items to count. With none, all. */
  visible?: Mask;
}

export interface Separation {
  histogram: number[];
  unreachable: number;
  /** Over every item reached, the start among them. */
  mean: number;
  /** Each item's distance plus 1, or 0 where there is no chain. */
  marks: Uint32Array;
}

/** How far every item is from one. */
export function separation(graph: Graph, meter: Meter, query: SeparationQuery): Separation {
  const search = new BreadthFirst(graph, meter, query, query.from);
  const histogram = [1];
  for (let level = search.advance(); level.length > 0; level = search.advance()) histogram.push(level.length);

  const { marks } = search;
  let unreachable = 0;
  for (let item = 0; item < marks.length; item++) {
    if (passes(query.visible, item)) {
      if (marks[item] === 0 && graph.counts[item] > 0) unreachable++;
    } else if (marks[item] > 1) {
      histogram[marks[item] - 1]--;
      marks[item] = 0;
    }
  }
  while (histogram.at(-1) === 0) histogram.pop();
  const reached = histogram.reduce((sum, size) => sum + size, 0);
  const mean = histogram.reduce((sum, size, distance) => sum + size * distance, 0) / reached;
  return { histogram, unreachable, mean, marks };
}

/** The items at one distance, by type and key. */
export function itemsAt({ marks }: Separation, distance: number): number[] {
  const items: number[] = [];
  for (let item = 0; item < marks.length; item++) if (marks[item] === distance + 1) items.push(item);
  return items;
}
