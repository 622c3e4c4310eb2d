// Pathfinder networks (Schvaneveldt, Durso and Dearholt, "Network structures in proximity data", 1989): a link stays
// unless some path of at most q links is shorter, under Minkowski's r-metric.
import type { Meter } from '../../../graph/meter.ts';
import { type Network, type NetworkQuery, networkOf } from '../network.ts';
import type { Proximities } from '../proximities.ts';
import { keepUnbeaten } from './path-search.ts';
import { keepSpanningTrees } from './spanning-trees.ts';

export interface PathfinderQuery extends NetworkQuery {
  q?: number;
  r?: number;
}

export function pathfinder(proximities: Proximities, meter: Meter, query: PathfinderQuery): Network | undefined {
  const { q: given = Infinity, r = Infinity } = query;
  const q = given >= proximities.size - 1 ? Infinity : given;
  return networkOf(proximities, meter, query, (distances, directed, keep) => {
    if (q === Infinity && r === Infinity && !directed) keepSpanningTrees(distances, keep);
    else keepUnbeaten(distances, meter, { q, r, directed }, keep);
  });
}
