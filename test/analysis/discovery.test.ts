import fc from 'fast-check';
import { expect, it } from 'vitest';
import { bridges } from '../../src/analysis/bridges.ts';
import { discover, discoveryChains } from '../../src/analysis/discover.ts';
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
  round,
  side,
  someItems,
  strengthBetween,
  sum,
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

it('finds and scores every discovery, and lists the chains to each', () => {
  const ranking = fc.constantFrom('MIN_SUM', 'LINK_COUNT', 'AVERAGE_MIN', 'FREQUENCY');
  let found = 0;
  fc.assert(
    fc.property(
      aCorpus,
      fc.record({ ...rules, from: someItems, to: aMask, ranking, maxDirect: fc.nat(1) }),
      ({ units, graph }, query) => {
        const start = { items: query.from, units: holdingAny(units, query.from) };
        const middles = (item) => between(units, start, side(units, item), query);
        const expected = ITEMS.filter((item) => !query.from.includes(item) && allows(query.to, item))
          .filter((item) => holding(start.units, item).length <= query.maxDirect && middles(item).length > 0)
          .map((item) => {
            const [total, chainCount] = [sum(middles(item).map(({ score }) => score)), middles(item).length];
            const scores = {
              MIN_SUM: total,
              LINK_COUNT: chainCount,
              AVERAGE_MIN: total / chainCount,
              FREQUENCY: holding(units, item).length,
            };
            return { item, chainCount, score: scores[query.ranking] };
          });

        const { top, total, firstLeg } = discover(graph, meter, query);
        expect(byItem(top)).toEqual(byItem(expected));
        expect([total, isRanked(top)]).toEqual([expected.length, true]);
        found += total;
        for (const { item: target } of top) {
          const chains = discoveryChains(graph, meter, { ...query, firstLeg, target });
          const links = chains.map(({ items, strength }) => ({ item: items[1], score: strength }));
          expect(byItem(links)).toEqual(middles(target).map(({ item, score }) => ({ item, score: round(score) })));
          for (const { items } of chains) {
            const most = Math.max(...query.from.map((item) => holding(units, item, items[1]).length));
            expect([holding(units, items[0], items[1]).length, items[2]]).toEqual([most, target]);
          }
        }
      },
    ),
    { numRuns: 600 },
  );
  expect(found).toBeGreaterThan(300);
});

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
