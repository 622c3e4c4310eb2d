import { fisherP } from './fisher.ts';
import { chiSquared, type Formula, logLikelihoodRatio, STRENGTHS } from './measures.ts';

/** The 2x2 table of a rule lhs => rhs, as counts of units. */
export interface Table {
  count: number;
  lhsCount: number;
  rhsCount: number;
  unitCount: number;
}

// Products of counts are exact, so each formula divides as late as it can.
export const FORMULAS = {
  support: (both, _a, _b, n) => both / n,
  confidence: STRENGTHS.CONFIDENCE,
  lift: STRENGTHS.LIFT,
  leverage: (both, a, b, n) => (both * n - a * b) / (n * n),
  conviction: (both, a, b, n) => (a * (n - b)) / (n * (a - both)),
  jaccard: STRENGTHS.JACCARD,
  cosine: STRENGTHS.COSINE,
  dice: STRENGTHS.DICE,
  kulczynski: (both, a, b) => (both * (a + b)) / (2 * a * b),
  imbalance: (both, a, b) => Math.abs(a - b) / (a + b - both),
  zhang: (both, a, b, n) => (both * n - a * b) / Math.max(both * (n - a), a * (b - both)),
  certainty: (both, a, b, n) => (both * n - a * b) / (a * (n - b)),
  phi: (both, a, b, n) => (both * n - a * b) / Math.sqrt(a * (n - a) * (b * (n - b))),
  oddsRatio: (both, a, b, n) => (both * (n - a - b + both)) / ((a - both) * (b - both)),
  pmi: (...table) => Math.log2(STRENGTHS.LIFT(...table)),
  npmi: STRENGTHS.NPMI,
  chiSquared,
  llr: logLikelihoodRatio,
  fisherP,
} satisfies Record<string, Formula>;

export type Metric = keyof typeof FORMULAS;
export const METRICS = Object.keys(FORMULAS) as Metric[];

/** Null where the value is undefined or infinite. */
export function metric(name: Metric, { count, lhsCount, rhsCount, unitCount }: Table): number | null {
  const formula: Formula = FORMULAS[name];
  const value = formula(count, lhsCount, rhsCount, unitCount);
  return Number.isFinite(value) ? value : null;
}
