// Each function reads one 2x2 table: `both` units hold the two sides, `a` the first, `b` the second, out of `n`.
// A value that is undefined comes out as NaN or an infinity.

/** The measures that need more than the table: they weigh each shared unit. */
export type UnitMeasure = 'FRACTIONAL' | 'PRECEDES';
export type Measure = keyof typeof STRENGTHS | UnitMeasure;
/** SKIM is no measure that users name: the ranking brings it. */
export type LinkMeasure = Measure | 'SKIM';
export type Formula = (both: number, a: number, b: number, n: number) => number;

export function isUnitMeasure(measure: LinkMeasure): measure is UnitMeasure {
  return measure === 'FRACTIONAL' || measure === 'PRECEDES';
}

export function chiSquared(both: number, a: number, b: number, n: number): number {
  return (n * (both * n - a * b) ** 2) / (a * (n - a) * (b * (n - b)));
}

/** Dunning's G²: "Accurate methods for the statistics of surprise and coincidence", 1993. */
export function logLikelihoodRatio(both: number, a: number, b: number, n: number): number {
  const term = (seen: number, row: number, column: number): number =>
    seen === 0 ? 0 : seen * Math.log1p((seen * n - row * column) / (row * column));
  // Grouped so that swapping the sides gives the very same number.
  const oneSided = term(a - both, a, n - b) + term(b - both, n - a, b);
  return Math.max(0, 2 * (term(both, a, b) + term(n - a - b + both, n - a, n - b) + oneSided));
}

function normalizedPmi(both: number, a: number, b: number, n: number): number {
  if (both === 0) return a * b === 0 ? NaN : -1;
  return Math.log((both * n) / (a * b)) / Math.log(n / both);
}

export function jaccard(both: number, a: number, b: number): number {
  return both / (a + b - both);
}

/** Both tests grow with avoidance as well as with attraction, so as a strength they take the sign. */
function signed(statistic: Formula): Formula {
  return (both, a, b, n) => (both * n < a * b ? -1 : 1) * statistic(both, a, b, n);
}

export const STRENGTHS = {
  COUNT: (both) => both,
  ADJACENCY: (both) => Math.min(both, 1),
  CONFIDENCE: (both, a) => both / a,
  JACCARD: jaccard,
  // One rounded quotient under the root gives equal ratios equal values.
  COSINE: (both, a, b) => Math.sqrt((both * both) / (a * b)),
  DICE: (both, a, b) => (2 * both) / (a + b),
  INCLUSION: (both, a, b) => both / Math.min(a, b),
  LIFT: (both, a, b, n) => (both * n) / (a * b),
  NPMI: normalizedPmi,
  LLR: signed(logLikelihoodRatio),
  CHI_SQUARED: signed(chiSquared),
} satisfies Record<string, Formula>;
