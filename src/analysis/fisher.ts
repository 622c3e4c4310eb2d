const NEGLIGIBLE = 1e-18;

/**
 * Fisher's exact test, one-sided: the chance of `both` or more shared units if the sides were independent.
 * Terms are taken relative to the likeliest count, which needs no factorials and cannot overflow.
 */
export function fisherP(both: number, a: number, b: number, n: number): number {
  const lowest = Math.max(0, a + b - n);
  const highest = Math.min(a, b);
  const likeliest = Math.floor(((a + 1) * (b + 1)) / (n + 2));
  const nextRatio = (k: number): number => ((a - k) * (b - k)) / ((k + 1) * (n - a - b + k + 1));
  let tail = 0;
  let rest = 0;
  const add = (k: number, term: number): void => {
    if (k >= both) tail += term;
    else rest += term;
  };

  for (let k = likeliest, term = 1; k <= highest && term > tail * NEGLIGIBLE; term *= nextRatio(k++)) add(k, term);
  for (let k = likeliest - 1, term = 1; k >= lowest && term > NEGLIGIBLE; k--) {
    term /= nextRatio(k);
    add(k, term);
  }
  return tail / (tail + rest);
}
