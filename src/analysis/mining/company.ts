import { type Rows, rowOf } from '../../graph/graph.ts';
import { seek } from '../../graph/sorted.ts';

/** Which items may share an itemset. Any part of an allowed set is allowed, so a search can stop at one that is not. */
export interface Company {
  /** For each item, those that it may not be with, ascending: its ancestors and descendants. */
  relatives?: Rows;
  /** For each item, a bit for each level that it belongs to. A set's items must have a level in common. */
  levels?: Uint32Array;
}

export const ALL_LEVELS = -1;

/** `levels` are those that the set has in common so far, with `item`. */
export function mayJoin({ relatives, levels: all }: Company, item: number, levels: number, other: number): boolean {
  if (all && (all[other] & levels) === 0) return false;
  if (!relatives) return true;
  const row = rowOf(relatives, item);
  return row[seek(row, other)] !== other;
}

export function goesWithAny({ relatives, levels: all }: Company, item: number, levels: number): boolean {
  return (
    (!all || (~all[item] & levels) === 0) && (!relatives || relatives.offsets[item] === relatives.offsets[item + 1])
  );
}
