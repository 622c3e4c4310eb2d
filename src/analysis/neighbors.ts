import { best, mapRanked, type Ranked } from '../graph/best.ts';
import { type Mask, passes } from '../graph/filter.ts';
import type { Graph } from '../graph/graph.ts';
import type { Meter } from '../graph/meter.ts';
import { Links } from './links.ts';
import type { Measure } from './measures.ts';

export interface NeighborQuery {
  item: number;
  measure: Measure;
  allowed?: Mask;
  minLinkCount: number;
  limit: number;
}

export interface Neighbor {
  item: number;
  count: number;
}

/** The items that occur with one item, strongest first. */
export function neighbors(graph: Graph, meter: Meter, query: NeighborQuery): Ranked<Neighbor> {
  meter.spend(graph.counts.length);
  const links = new Links(graph, meter, query.measure);
  const row = links.of(query.item);
  const counts = new Uint32Array(graph.counts.length);
  const scores = new Float64Array(graph.counts.length);
  const found: number[] = [];
  for (let i = 0; i < row.ids.length; i++) {
    const item = row.ids[i];
    if (row.counts[i] < query.minLinkCount || !passes(query.allowed, item)) continue;
    counts[item] = row.counts[i];
    // A measure is undefined only beside an item that every unit holds, which says nothing either way.
    scores[item] = links.strength(item, row.counts[i]) || 0;
    found.push(item);
  }
  return mapRanked(best(found, scores, query.limit), (item) => ({ item, count: counts[item] }));
}
