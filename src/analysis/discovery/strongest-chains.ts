import { type Graph, rowOf } from '../../graph/graph.ts';
import type { Meter } from '../../graph/meter.ts';
import { intersection } from '../../graph/sorted.ts';
import type { Chain } from '../chain.ts';
import { type ChainRules, ChainSearch, type Middle } from './chain-search.ts';
import { type Leg, legOf } from './leg.ts';
import { literatureOf } from './literature.ts';

export interface ChainQuery extends ChainRules {
  /** If it is known already. */
  firstLeg?: Leg;
}

/** The item of the literature that occurs most with another. */
function nearestOf(graph: Graph, meter: Meter, literature: readonly number[], other: number): number {
  if (literature.length === 1) return literature[0];
  const shared = (item: number): number =>
    intersection([rowOf(graph.holders, item), rowOf(graph.holders, other)], meter).length;
  return literature
    .map((item) => ({ item, count: shared(item) }))
    .sort((a, b) => b.count - a.count || a.item - b.item)[0].item;
}

/** The chains of exactly `links` links in which only neighbours co-occur, ranked by their weakest link and then their next. */
export function strongestChains(graph: Graph, meter: Meter, query: ChainQuery): Chain[] {
  const { from, to, links, limit } = query;
  if (limit === 0 || from.includes(to)) return [];
  // The only link of a chain of one leads to its end, which `via` does not govern.
  const rules = links === 1 ? { ...query, via: undefined } : query;
  const firstLeg = query.firstLeg ?? legOf(graph, meter, literatureOf(graph, meter, from), rules);
  let middles: Middle[] = [];
  if (links === 1) middles = firstLeg.strengths[to] > 0 ? [{ items: [], profile: [firstLeg.strengths[to]] }] : [];
  else if (firstLeg.counts[to] <= query.maxDirect) middles = new ChainSearch(graph, meter, query, firstLeg).run();
  return middles.map(({ items, profile: [strength] }) => ({
    items: [nearestOf(graph, meter, from, items[0] ?? to), ...items, to],
    strength,
  }));
}
