import { type Graph, offsetsFor, type PairRows, sharedInts } from './graph.ts';
import type { Meter } from './meter.ts';
import { PairCounter } from './pair-counter.ts';

/** The steps that counting every row takes. */
export function countingSteps({ members: { offsets }, dates }: Graph): number {
  let steps = 0;
  for (let unit = 0; unit < dates.length; unit++) steps += (offsets[unit + 1] - offsets[unit]) ** 2;
  return steps;
}

/** How many items each item occurs with. */
export function degrees(graph: Graph, meter: Meter): Uint32Array {
  const counter = new PairCounter(graph, meter);
  return graph.counts.map((_, item) => counter.row(item).ids.length);
}

export function pairCount(itemDegrees: Uint32Array): number {
  return itemDegrees.reduce((sum, degree) => sum + degree, 0) / 2;
}

/** Takes the degrees, so that the caller knows the size before anything is allocated. */
export function allPairs(graph: Graph, meter: Meter, itemDegrees: Uint32Array): PairRows {
  const offsets = offsetsFor(itemDegrees);
  const size = offsets[itemDegrees.length];
  const pairs = { offsets, ids: sharedInts(size), counts: sharedInts(size) };
  const counter = new PairCounter(graph, meter);
  for (let item = 0; item < itemDegrees.length; item++) {
    const { ids, counts } = counter.row(item);
    pairs.ids.set(ids, offsets[item]);
    pairs.counts.set(counts, offsets[item]);
  }
  return pairs;
}
