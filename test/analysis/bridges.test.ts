import fc from 'fast-check';
import { expect, it } from 'vitest';
import { bridges } from '../../src/analysis/discovery/bridges.ts';
import { Meter } from '../../src/graph/meter.ts';
import {
  aCorpus,
  allows,
  aMask,
  aMeasure,
  byItem,
  holding,
  holdingAny,
  ITEMS,
  isRanked,
  side,
  someItems,
  strengthBetween,
} from '../support/oracle.ts';

const meter = new Meter();
const rules = { measure: aMeasure, via: aMask, minLinkCount: fc.constantFrom(1, 1, 2), limit: fc.constant(99) };

/** The items between two sides, each with the weaker of its links. */
function between(units, first, last, { measure, via, minLinkCount }) {
  return ITEMS.filter((item) => allows(via, item) && !first.items.includes(item) && !last.items.includes(item))
    .map((item) => ({
      item,
      score: Math.min(
        strengthBetween(units, measure, first, side(units, item)),
        strengthBetween(units, measure, side(units, item), last),
      ),
      fromCount: holding(first.units, item).length,
      toCount: holding(last.units, item).length,
    }))
    .filter(({ score, fromCount, toCount }) => score > 1e-12 && Math.min(fromCount, toCount) >= minLinkCount);
}

it('finds the bridges, leaving out the units that lie in both literatures', () => {
  let found = 0;
  fc.assert(
    fc.property(aCorpus, fc.record({ ...rules, from: someItems, to: someItems }), ({ units, graph }, query) => {
      const direct = holdingAny(holdingAny(units, query.from), query.to);
      const literature = (items) => ({
        items,
        units: holdingAny(units, items).filter((unit) => !direct.includes(unit)),
      });
      const expected = between(units, literature(query.from), literature(query.to), query);

      const { top, directCount } = bridges(graph, meter, query);
      expect(byItem(top)).toEqual(byItem(expected));
      expect([directCount, isRanked(top)]).toEqual([direct.length, true]);
      found += top.length;
    }),
    { numRuns: 1500 },
  );
  expect(found).toBeGreaterThan(200);
});
