import { best, mapRanked, type Ranked } from '../../graph/best.ts';
import type { Graph } from '../../graph/graph.ts';
import type { Meter } from '../../graph/meter.ts';
import { difference } from '../../graph/sorted.ts';
import { sharedCount } from '../evidence.ts';
import { type Leg, type LinkRules, legOf } from './leg.ts';
import { literatureOf } from './literature.ts';

export interface Bridge {
  item: number;
  score: number;
  fromCount: number;
  toCount: number;
}

/** The items that both legs reach, ranked by the weaker of their two links. */
function joinLegs(first: Leg, second: Leg, limit: number): Ranked<Bridge> {
  const shared = first.items.filter((item) => second.strengths[item] > 0);
  const scores = new Float64Array(first.strengths.length);
  for (const item of shared) scores[item] = Math.min(first.strengths[item], second.strengths[item]);
  return mapRanked(best(shared, scores, limit), (item) => ({
    item,
    score: scores[item],
    fromCount: first.counts[item],
    toCount: second.counts[item],
  }));
}

export interface BridgeQuery extends LinkRules {
  from: readonly number[];
  to: readonly number[];
  limit: number;
}

export interface Bridges extends Ranked<Bridge> {
  directCount: number;
  /** Each literature without the units that it shares with the other. */
  fromUnits: Uint32Array;
  toUnits: Uint32Array;
}

/** Closed discovery: the two-node search of Swanson and Smalheiser's Arrowsmith. */
export function bridges(graph: Graph, meter: Meter, query: BridgeQuery): Bridges {
  const from = literatureOf(graph, meter, query.from);
  const to = literatureOf(graph, meter, query.to);
  const fromUnits = difference(from.units, to.units, meter);
  const toUnits = difference(to.units, from.units, meter);
  const first = legOf(graph, meter, { items: from.items, units: fromUnits }, query);
  const second = legOf(graph, meter, { items: to.items, units: toUnits }, query, 'in');
  const directCount = graph.supplied
    ? sharedCount(graph, meter, { a: query.from[0], b: query.to[0] }) || 0
    : from.units.length - fromUnits.length;
  return { ...joinLegs(first, second, query.limit), directCount, fromUnits, toUnits };
}
