import { type Graph, rowOf } from './graph.ts';
import type { Meter } from './meter.ts';

/** The items that occur with something, in no particular order, and in how many units each does. */
export interface Row {
  ids: Uint32Array;
  counts: Uint32Array;
}

/** The only place where pairs are counted. A row is valid until the next one is asked for. */
export class PairCounter {
  private scratch?: Row & { tally: Uint32Array };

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
    this.scratch ??= this.allocate();
    const { ids, counts, tally } = this.scratch;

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

  private allocate(): Row & { tally: Uint32Array } {
    const { length } = this.graph.counts;
    this.meter.spend(length);
    return { ids: new Uint32Array(length), counts: new Uint32Array(length), tally: new Uint32Array(length) };
  }
}
