import { type Graph, rowOf } from '../../graph/graph.ts';
import type { Meter } from '../../graph/meter.ts';

/** Finds the units of one set after another. It keeps those of the last set's starts, which the next mostly shares. */
export class UnitFinder {
  private readonly path: number[] = [];
  private readonly lists: Uint32Array[] = [];
  private readonly buffers: Uint32Array[] = [];
  private readonly bitSets = new Map<number, Int32Array>();

  constructor(
    private readonly graph: Graph,
    private readonly meter: Meter,
  ) {}

  /** They are valid until the next call. */
  unitsOf(items: readonly number[]): Uint32Array {
    const { path, lists } = this;
    let depth = 0;
    while (depth < items.length && depth < path.length && path[depth] === items[depth]) depth++;
    if (depth < items.length) path.length = depth;
    for (; depth < items.length; depth++) {
      path.push(items[depth]);
      lists[depth] = depth === 0 ? rowOf(this.graph.holders, items[0]) : this.holding(depth, items[depth]);
    }
    return lists[items.length - 1];
  }

  private holding(depth: number, item: number): Uint32Array {
    const units = this.lists[depth - 1];
    const bits = this.bitsOf(item);
    this.meter.spend(units.length + 10);
    if (!(this.buffers[depth]?.length >= units.length)) this.buffers[depth] = new Uint32Array(units.length);
    const kept = this.buffers[depth];
    let size = 0;
    for (let k = 0; k < units.length; k++) {
      const unit = units[k];
      kept[size] = unit;
      size += (bits[unit >>> 5] >>> unit) & 1;
    }
    return kept.subarray(0, size);
  }

  private bitsOf(item: number): Int32Array {
    let bits = this.bitSets.get(item);
    if (!bits) {
      const units = rowOf(this.graph.holders, item);
      bits = new Int32Array(Math.ceil(this.graph.dates.length / 32));
      // Its memory is charged too, which bounds how many there can be.
      this.meter.spend(units.length + 16 * bits.length);
      for (let k = 0; k < units.length; k++) bits[units[k] >>> 5] |= 1 << units[k];
      this.bitSets.set(item, bits);
    }
    return bits;
  }
}
