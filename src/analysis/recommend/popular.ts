import type { Graph } from '../../graph/graph.ts';
import type { Meter } from '../../graph/meter.ts';
import { range } from '../../graph/sorted.ts';
import type { Admits } from './scores.ts';
import { Shortlist } from './shortlist.ts';

export function byPopularity({ counts }: Graph, items = range(0, counts.length)): Uint32Array {
  return items.filter((item) => counts[item] > 0).sort((a, b) => counts[b] - counts[a] || a - b);
}

/** The most frequent items that are admitted. With an `order` to go by, the rest are never looked at. */
export function mostPopular(
  { counts }: Graph,
  meter: Meter,
  { order, admits, limit }: { order?: Uint32Array; admits: Admits; limit: number },
): number[] {
  if (order) {
    const found: number[] = [];
    let seen = 0;
    for (; seen < order.length && found.length < limit; seen++) if (admits(order[seen])) found.push(order[seen]);
    meter.spend(seen);
    return found;
  }
  meter.spend(counts.length);
  const list = new Shortlist().reset(limit);
  for (let item = 0; item < counts.length; item++)
    if (counts[item] >= list.floor && admits(item)) list.offer(item, counts[item]);
  return list.ranked().map(({ item }) => item);
}
