import { type Mask, passes } from '../../graph/filter.ts';
import type { Graph } from '../../graph/graph.ts';
import type { Meter } from '../../graph/meter.ts';
import { type Direction, Links } from '../links.ts';
import type { LinkMeasure } from '../measures.ts';
import type { Literature } from './literature.ts';

/** What a link of a chain must be. */
export interface LinkRules {
  measure: LinkMeasure;
  minLinkCount: number;
  /** The items that may stand between the ends. */
  via?: Mask;
}

/** One source's links, by item. */
export interface Leg {
  /** The items that the rules let it link to, ascending. */
  items: Uint32Array;
  /** Shared units, for every item. */
  counts: Uint32Array;
  /** Above 0 for those in `items`, and 0 for the rest. */
  strengths: Float64Array;
}

export function legOf(
  graph: Graph,
  meter: Meter,
  source: number | Literature,
  rules: LinkRules,
  direction?: Direction,
): Leg {
  meter.spend(graph.counts.length);
  const links = new Links(graph, meter, rules.measure);
  const row = links.of(source, direction);
  const counts = new Uint32Array(graph.counts.length);
  const strengths = new Float64Array(graph.counts.length);
  for (let i = 0; i < row.ids.length; i++) {
    const item = row.ids[i];
    counts[item] = row.counts[i];
    if (counts[item] < rules.minLinkCount || !passes(rules.via, item)) continue;
    const value = links.strength(item, counts[item]);
    if (value > 0) strengths[item] = value;
  }
  // In a fixed order, sums of floats come out the same however the row was counted.
  const items = new Uint32Array(row.ids.length);
  let size = 0;
  for (let item = 0; item < strengths.length; item++) if (strengths[item] > 0) items[size++] = item;
  return { items: items.subarray(0, size), counts, strengths };
}
