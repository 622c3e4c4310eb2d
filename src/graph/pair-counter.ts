import { type Graph, rowOf } from './graph.ts';
import type { Meter } from './meter.ts';

/** The items that occur with something, in no particular order, and in how many units each does. */
export interface Row {
  ids: Uint32Array;
  counts: Uint32Array;
}

const NONE = new Uint32Array(0);

/** All zeros between calls, so every counter on this thread can use it. */
let sharedTally = NONE;

/** The only place where pairs are counted. A row is valid until the next one is asked for. */
export class PairCounter {
  private scratch: Row = { ids: NONE, counts: NONE };

  constructor(
    private readonly graph: Graph,
    private readonly meter: Meter,
  ) {}

  row(item: number): Row {
    const { pairs, holders } = this.graph;
    if (pairs) {
      const start = pairs.offsets[item];
      const end = pairs.offsets[item + 1];
      this.meter.spend(1 + end - start);
      return { ids: pairs.ids.subarray(start, end), counts: pairs.counts.subarray(start, end) };
    }
    const before = this.meter.spent;
    const row = this.count(rowOf(holders, item), [item]);
    this.meter.spentCounting += this.meter.spent - before;
    return row;
  }

  /** Counts the members of any set of units, leaving out the items in `except`. */
  count(units: Uint32Array, except: readonly number[]): Row {
    const { offsets, ids: members } = this.graph.members;
    let steps = 1;
    for (let u = 0; u < units.length; u++) steps += offsets[units[u] + 1] - offsets[units[u]];
    this.meter.spend(steps);
    const itemCount = this.graph.counts.length;
    const { ids, counts } = this.roomFor(Math.min(steps, itemCount));
    if (sharedTally.length < itemCount) sharedTally = new Uint32Array(itemCount);
    const tally = sharedTally;

    // An item is listed when its tally leaves 0, so one that starts at 1 never is.
    for (const item of except) tally[item] = 1;
    let size = 0;
    for (let u = 0; u < units.length; u++) {
      for (let m = offsets[units[u]], end = offsets[units[u] + 1]; m < end; m++) {
        const other = members[m];
        if (tally[other]++ === 0) ids[size++] = other;
      }
    }

    // Collect, leaving the tally clean for the next row.
    for (let i = 0; i < size; i++) {
      counts[i] = tally[ids[i]];
      tally[ids[i]] = 0;
    }
    for (const item of except) tally[item] = 0;
    return { ids: ids.subarray(0, size), counts: counts.subarray(0, size) };
  }

  private roomFor(size: number): Row {
    if (this.scratch.ids.length < size)
      this.scratch = { ids: new Uint32Array(2 * size), counts: new Uint32Array(2 * size) };
    return this.scratch;
  }
}
