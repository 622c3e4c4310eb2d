import type { ItemId } from './item.ts';

/** One collection of things that occurred together: a paper, a basket, a cast. */
export interface Unit {
  id: string;
  label?: string;
  /** `1985`, `1985-03` or `1985-03-02`. */
  date?: string;
  url?: string;
  /** Each item once, in the order of its first mention. */
  members: ItemId[];
  /** One for each member; left out when all are 1. */
  weights?: number[];
}

// An lmdb key holds 1,978 bytes and a Neo4j index key about 8 kB.
export const MAX_UNIT_ID_BYTES = 1000;
export const MAX_ITEM_ID_BYTES = 4000;
export const MAX_TYPE_BYTES = 500;

/** Adds up the weights of repeated items. */
export class MemberTally {
  private readonly weights = new Map<ItemId, number>();

  get size(): number {
    return this.weights.size;
  }

  add(item: ItemId, weight = 1): void {
    this.weights.set(item, (this.weights.get(item) ?? 0) + weight);
  }

  toUnit({ id, label, date, url }: Omit<Unit, 'members' | 'weights'>): Unit {
    const weights = [...this.weights.values()];
    const members = [...this.weights.keys()];
    return { id, label, date, url, members, weights: weights.every((weight) => weight === 1) ? undefined : weights };
  }
}

export function sameUnit(a: Unit, b: Unit): boolean {
  return (
    a.label === b.label &&
    a.date === b.date &&
    a.url === b.url &&
    a.members.length === b.members.length &&
    a.members.every((item, i) => item === b.members[i] && a.weights?.[i] === b.weights?.[i])
  );
}
