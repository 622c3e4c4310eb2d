/** The greatest p that passes at a false discovery rate (Benjamini and Hochberg, 1995), or -1. NaN is no test. */
export function greatestPassing(ps: Float64Array, rate: number): number {
  const sorted = ps.filter((p) => !Number.isNaN(p)).sort();
  return sorted.findLast((p, rank) => p * sorted.length <= rate * (rank + 1)) ?? -1;
}
