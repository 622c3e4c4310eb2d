// A catalog's hierarchy by rank, in the forms that scopes and mining need.
import { LRUCache } from 'lru-cache';
import type { Rollup } from '../corpus/hierarchy.ts';
import { itemName } from '../corpus/item.ts';
import type { Catalog } from './catalog.ts';
import { type Rows, rowsFrom } from './graph.ts';
import type { Meter } from './meter.ts';

const STEPS_PER_LINK = 200;
/** A level is a bit of a 32-bit integer. Deeper items count as on the last. */
const MOST_LEVELS = 31;

/** There are only as many ways to roll up as the hierarchy is deep, and each is asked for again and again. */
const REMEMBERED = new WeakMap<Catalog, LRUCache<string, Map<number, number[]>>>();

/** For the items in the hierarchy, what each becomes. */
export function rolledUp(catalog: Catalog, meter: Meter, rollup: Rollup): ReadonlyMap<number, readonly number[]> {
  const remembered = REMEMBERED.get(catalog) ?? new LRUCache({ max: 4 });
  REMEMBERED.set(catalog, remembered);
  const key = `${rollup.level} ${rollup.withAncestorsFrom}`;
  let ranked = remembered.get(key);
  if (ranked) return ranked;
  ranked = new Map();
  for (const [id, list] of catalog.knowledge.hierarchy.rollUp(rollup, (links) => meter.spend(STEPS_PER_LINK * links))) {
    const item = catalog.find(itemName(id));
    if (item !== undefined) ranked.set(item, catalog.findAll(list));
  }
  remembered.set(key, ranked);
  return ranked;
}

/** Each item's ancestors and descendants, ascending. With no hierarchy there are none. */
export function relativesOf(catalog: Catalog, meter: Meter): Rows | undefined {
  const lists: number[][] = [];
  const add = (item: number, relative: number): void => {
    lists[item] ??= [];
    lists[item].push(relative);
  };
  for (const [item, lineage] of rolledUp(catalog, meter, { withAncestorsFrom: 1 })) {
    for (const ancestor of lineage.filter((other) => other !== item)) {
      add(item, ancestor);
      add(ancestor, item);
    }
  }
  return lists.length > 0 ? rowsFrom(catalog.size, (item) => lists[item]?.sort((a, b) => a - b) ?? []) : undefined;
}

/** A bit for each depth at which an item stands. One with nothing below it also stands in for the deeper levels. */
export function levelsOf(catalog: Catalog, meter: Meter): Uint32Array {
  const { hierarchy } = catalog.knowledge;
  const levels = new Uint32Array(catalog.size);
  let depth = 0;
  for (const items of hierarchy.levels()) {
    meter.spend(STEPS_PER_LINK * items.length);
    const bit = 1 << Math.min(depth++, MOST_LEVELS - 1);
    for (const item of catalog.findAll(items)) levels[item] |= catalog.children(item).length > 0 ? bit : -bit;
  }
  return levels.map((bits) => bits || -1);
}
