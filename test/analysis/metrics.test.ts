import fc from 'fast-check';
import { expect, it } from 'vitest';
import { METRICS, metric } from '../../src/analysis/metrics.ts';
import { chiSquared, llr, round } from '../support/oracle.ts';

const table = (both, lhsOnly, rhsOnly, neither) => ({
  count: both,
  lhsCount: both + lhsOnly,
  rhsCount: both + rhsOnly,
  unitCount: both + lhsOnly + rhsOnly + neither,
});

function choose(n, k) {
  let ways = k > n ? 0n : 1n;
  for (let i = 1; i <= k; i++) ways = (ways * BigInt(n - k + i)) / BigInt(i);
  return ways;
}

function exactFisher({ count, lhsCount: a, rhsCount: b, unitCount: n }) {
  let ways = 0n;
  for (let k = count; k <= Math.min(a, b); k++) ways += choose(a, k) * choose(n - a, b - k);
  return Number((ways * 10n ** 300n) / choose(n, b)) / 1e300;
}

it('agrees with the textbook form of every metric', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 4, maxLength: 4 }), ([f11, f10, f01, f00]) => {
      const cells = table(f11, f10, f01, f00);
      const { count: c, lhsCount: a, rhsCount: b, unitCount: n } = cells;
      const [ab, pa, pb] = [c / n, a / n, b / n];
      const [confidence, withoutLhs] = [ab / pa, f01 / (n - a)];
      const expected = {
        support: ab,
        confidence,
        lift: confidence / pb,
        leverage: ab - pa * pb,
        conviction: (1 - pb) / (1 - confidence),
        jaccard: f11 / (f11 + f10 + f01),
        cosine: ab / Math.sqrt(pa * pb),
        dice: (2 * ab) / (pa + pb),
        kulczynski: (ab / pa + ab / pb) / 2,
        imbalance: Math.abs(pa - pb) / (pa + pb - ab),
        zhang: (confidence - withoutLhs) / Math.max(confidence, withoutLhs),
        certainty: (confidence - pb) / (1 - pb),
        phi: (ab - pa * pb) / Math.sqrt(pa * pb * (1 - pa) * (1 - pb)),
        oddsRatio: f11 / f10 / (f01 / f00),
        pmi: Math.log2(ab / pa / pb),
        npmi: Math.log(pa * pb) / Math.log(ab) - 1,
        chiSquared: chiSquared(c, a, b, n),
        llr: llr(c, a, b, n),
        fisherP: exactFisher(cells),
      };
      for (const name of METRICS) expect([name, round(metric(name, cells))]).toEqual([name, round(expected[name])]);
    }),
  );
});

it('keeps twelve digits of very small Fisher probabilities, and handles empty cells', () => {
  fc.assert(
    fc.property(fc.nat(80), fc.nat(80), fc.nat(80), fc.nat(3000), (...cells) => {
      expect(metric('fisherP', table(...cells)) / exactFisher(table(...cells))).toBeCloseTo(1, 11);
    }),
  );
});

it("gives the published values of Dunning's log-likelihood ratio", () => {
  expect(metric('llr', table(1, 0, 0, 1))).toBeCloseTo(2.772589, 6);
  expect(metric('llr', table(5, 1995, 0, 100_000))).toBeCloseTo(39.33052, 5);
  expect(metric('llr', table(1000, 1000, 1000, 100_000))).toBeCloseTo(5734.343, 3);
});

it('gives null for what is undefined or infinite', () => {
  const nulls = (cells) => METRICS.filter((name) => metric(name, cells) === null);
  expect(nulls(table(2, 0, 1, 1))).toEqual(['conviction', 'oddsRatio']);
  expect(nulls(table(0, 2, 2, 1))).toEqual(['pmi']);
  expect(nulls(table(3, 0, 0, 0))).toEqual([
    'conviction',
    'zhang',
    'certainty',
    'phi',
    'oddsRatio',
    'npmi',
    'chiSquared',
  ]);
});
