import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Hierarchy } from '../../src/corpus/hierarchy.ts';

const NAMES = [...'abcdef'].map((key) => `item:${key}`);
const aName = fc.constantFrom(...NAMES);

it('finds descendants and cycles as a plain closure does', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(aName, aName), { maxLength: 7 }), (edges) => {
      const under = (top) => {
        const found = new Set(edges.filter(([, parent]) => parent === top).map(([child]) => child));
        for (const item of found) for (const [child, parent] of edges) if (parent === item) found.add(child);
        return found;
      };
      const hierarchy = new Hierarchy(edges.map(([item, parent]) => ({ item, parents: [parent] })));
      for (const item of NAMES) expect(hierarchy.withDescendants([item])).toEqual(under(item).add(item));
      const cycle = hierarchy.findCycle();
      expect(cycle !== undefined).toBe(NAMES.some((item) => under(item).has(item)));
      for (const [i, child] of (cycle ?? []).slice(1).entries()) expect(edges).toContainEqual([child, cycle[i]]);
    }),
  );
});

it('follows the prefixes of tree numbers, and not the parents of parents', () => {
  const aPlace = fc
    .array(fc.constantFrom('1', '2'), { minLength: 1, maxLength: 3 })
    .map((parts) => `A${parts.join('.')}`);
  fc.assert(
    fc.property(fc.uniqueArray(fc.tuple(aName, aPlace), { selector: ([, place]) => place, maxLength: 10 }), (rows) => {
      const hierarchy = new Hierarchy(rows.map(([item, place]) => ({ item, places: [place] })));
      for (const top of NAMES) {
        const isUnder = (place) => rows.some(([item, above]) => item === top && place.startsWith(`${above}.`));
        expect(hierarchy.withDescendants([top])).toEqual(
          new Set([top, ...rows.filter(([, place]) => isUnder(place)).map(([item]) => item)]),
        );
      }
      expect(hierarchy.findCycle()).toBeUndefined();
    }),
  );
});
