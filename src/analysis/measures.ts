// Each function reads one 2x2 table: `both` units hold the two sides, `a` the first, `b` the second, out of `n`.
// A value that is undefined comes out as NaN or an infinity.

/** The measures that need more than the table: they weigh each shared unit. */
export type UnitMeasure = 'FRACTIONAL' | 'PRECEDES';
export type TableMeasure =
  | 'COUNT'
  | 'ADJACENCY'
  | 'CONFIDENCE'
  | 'JACCARD'
  | 'COSINE'
  | 'DICE'
  | 'INCLUSION'
  | 'LIFT'
  | 'NPMI'
  | 'LLR'
  | 'CHI_SQUARED';
export type Measure = TableMeasure | UnitMeasure;

export function isUnitMeasure(measure: Measure): measure is UnitMeasure {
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

/** Both tests grow with avoidance as well as with attraction, so as a strength they take the sign. */
function signed(statistic: number, both: number, a: number, b: number, n: number): number {
  return both * n < a * b ? -statistic : statistic;
}

/** A switch, not a table of functions, so that the hot loops that call it can inline it. */
export function strength(measure: TableMeasure, both: number, a: number, b: number, n: number): number {
  switch (measure) {
    case 'JACCARD':
      return both / (a + b - both);
    case 'COUNT':
      return both;
    case 'COSINE':
      // One rounded quotient under the root gives equal ratios equal values.
      return Math.sqrt((both * both) / (a * b));
    case 'DICE':
      return (2 * both) / (a + b);
    case 'CONFIDENCE':
      return both / a;
    case 'INCLUSION':
      return both / Math.min(a, b);
    case 'LIFT':
      return (both * n) / (a * b);
    case 'ADJACENCY':
      return Math.min(both, 1);
    case 'NPMI':
      return normalizedPmi(both, a, b, n);
    case 'LLR':
      return signed(logLikelihoodRatio(both, a, b, n), both, a, b, n);
    case 'CHI_SQUARED':
      return signed(chiSquared(both, a, b, n), both, a, b, n);
  }
}
