import type { Meter } from '../../graph/meter.ts';
import { seededRandom } from '../random.ts';
import type { Itemsets } from './itemsets.ts';

const STEPS_PER_NODE = 20;

/**
 * Finds a stored set by its items, in any order. A set's key is 64 bits, the XOR of its items' random keys (Zobrist).
 * Keys are drawn again until no two stored sets share one, so a set that is stored is never mistaken for another.
 */
export class ItemsetIndex {
  /** Two numbers for each item, and two for each node. */
  private readonly itemKeys: Int32Array;
  private readonly keys: Int32Array;
  private readonly slots: Uint32Array;

  constructor(
    private readonly sets: Itemsets,
    itemCount: number,
    meter: Meter,
  ) {
    const { length } = sets.parents;
    meter.spend(STEPS_PER_NODE * length);
    this.itemKeys = new Int32Array(2 * itemCount);
    this.keys = new Int32Array(2 * length);
    this.slots = new Uint32Array(2 ** Math.ceil(Math.log2(1.5 * length + 1)));
    for (let seed = 1; !this.fill(seed); seed++) this.slots.fill(0);
  }

  /** The node of a set without those of its `items` whose bits are set in `dropped`. That subset must be stored. */
  without(node: number, items: readonly number[], dropped: number): number {
    const { itemKeys, keys, slots } = this;
    let low = keys[2 * node];
    let high = keys[2 * node + 1];
    for (let rest = dropped; rest !== 0; rest &= rest - 1) {
      const item = items[31 - Math.clz32(rest & -rest)];
      low ^= itemKeys[2 * item];
      high ^= itemKeys[2 * item + 1];
    }
    return slots[this.slotOf(low, high)];
  }

  private slotOf(low: number, high: number): number {
    const { keys, slots } = this;
    let slot = low & (slots.length - 1);
    while (slots[slot] !== 0 && (keys[2 * slots[slot]] !== low || keys[2 * slots[slot] + 1] !== high))
      slot = (slot + 1) & (slots.length - 1);
    return slot;
  }

  private fill(seed: number): boolean {
    const { itemKeys, keys, slots } = this;
    const { parents, items } = this.sets;
    const random = seededRandom(seed);
    itemKeys.fill(0);
    for (let node = 1; node < parents.length; node++) {
      const at = 2 * items[node];
      if (itemKeys[at] === 0) itemKeys.set([(2 ** 32 * random()) | 0 || 1, 2 ** 32 * random()], at);
      keys[2 * node] = keys[2 * parents[node]] ^ itemKeys[at];
      keys[2 * node + 1] = keys[2 * parents[node] + 1] ^ itemKeys[at + 1];
      const slot = this.slotOf(keys[2 * node], keys[2 * node + 1]);
      if (slots[slot] !== 0) return false;
      slots[slot] = node;
    }
    return true;
  }
}
