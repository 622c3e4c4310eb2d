import { best, mapRanked, type Ranked } from '../graph/best.ts';
import { type Mask, passes, positionsPassing } from '../graph/filter.ts';
import { type Graph, rowOf } from '../graph/graph.ts';
import type { Meter } from '../graph/meter.ts';
import { intersection } from '../graph/sorted.ts';
import { joinLegs } from './bridges.ts';
import type { Chain } from './chain.ts';
import { type Leg, type LinkRules, legOf } from './leg.ts';
import { Links } from './links.ts';
import { literatureOf } from './literature.ts';

export type Ranking = 'MIN_SUM' | 'LINK_COUNT' | 'AVERAGE_MIN' | 'FREQUENCY';

export interface DiscoveryQuery extends LinkRules {
  from: readonly number[];
  to?: Mask;
  ranking: Ranking;
  maxDirect: number;
  limit: number;
}

export interface Discovery {
  item: number;
  score: number;
  chainCount: number;
}

export interface Discoveries extends Ranked<Discovery> {
  /** The start's own links, from which the chains to any discovery follow. */
  firstLeg: Leg;
}

/** For each item, its number of chains and the sum of their weaker links. */
interface Totals {
  chains: Uint32Array;
  sums: Float64Array;
}

function addUpChains(links: Links, firstLeg: Leg, isTarget: Mask, minLinkCount: number): Totals {
  const chains = new Uint32Array(isTarget.length);
  const sums = new Float64Array(isTarget.length);
  const positions = new Uint32Array(isTarget.length);
  for (const middle of firstLeg.items) {
    const first = firstLeg.strengths[middle];
    const { ids, counts } = links.of(middle);
    const size = positionsPassing(ids, isTarget, positions);
    for (let i = 0; i < size; i++) {
      const item = ids[positions[i]];
      const count = counts[positions[i]];
      const second = links.strength(item, count);
      if (count < minLinkCount || !(second > 0)) continue;
      const sum = sums[item] + Math.min(first, second);
      chains[item]++;
      sums[item] = sum;
    }
  }
  return { chains, sums };
}

function scoresFor(ranking: Ranking, graph: Graph, { chains, sums }: Totals): ArrayLike<number> {
  switch (ranking) {
    case 'MIN_SUM':
      return sums;
    case 'LINK_COUNT':
      return chains;
    case 'AVERAGE_MIN':
      return sums.map((sum, item) => sum / chains[item]);
    case 'FREQUENCY':
      return graph.counts;
  }
}

/** Open discovery, Swanson's A-B-C: items C that do not occur with A, ranked by the items B that occur with both. */
export function discover(graph: Graph, meter: Meter, query: DiscoveryQuery): Discoveries {
  const itemCount = graph.counts.length;
  const firstLeg = legOf(graph, meter, literatureOf(graph, meter, query.from), query);
  const isTarget = new Uint8Array(itemCount);
  for (let item = 0; item < itemCount; item++) {
    if (firstLeg.counts[item] <= query.maxDirect && passes(query.to, item)) isTarget[item] = 1;
  }
  for (const item of query.from) isTarget[item] = 0;

  const totals = addUpChains(new Links(graph, meter, query.measure), firstLeg, isTarget, query.minLinkCount);
  const found: number[] = [];
  for (let item = 0; item < itemCount; item++) if (totals.chains[item] > 0) found.push(item);
  const scores = scoresFor(query.ranking, graph, totals);
  const describe = (item: number): Discovery => ({ item, score: scores[item], chainCount: totals.chains[item] });
  return { ...mapRanked(best(found, scores, query.limit), describe), firstLeg };
}

export interface DiscoveryChainQuery extends LinkRules {
  from: readonly number[];
  firstLeg: Leg;
  target: number;
  limit: number;
}

/** The strongest chains to one discovery. Each starts at the item of `from` that occurs most with its linking item. */
export function discoveryChains(graph: Graph, meter: Meter, query: DiscoveryChainQuery): Chain[] {
  const { from, firstLeg, target, limit } = query;
  const shared = (a: number, b: number): number =>
    intersection([rowOf(graph.holders, a), rowOf(graph.holders, b)], meter).length;
  const startFor = (middle: number): number =>
    from.length === 1
      ? from[0]
      : from
          .map((item) => ({ item, count: shared(item, middle) }))
          .sort((a, b) => b.count - a.count || a.item - b.item)[0].item;
  const { top } = joinLegs(firstLeg, legOf(graph, meter, target, query, 'in'), limit);
  return top.map(({ item, score }) => ({ items: [startFor(item), item, target], strength: score }));
}
