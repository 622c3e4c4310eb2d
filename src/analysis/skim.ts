// The link test and score of Serial KinderMiner (Millikin and others, BMC Bioinformatics 24:412, 2023),
// with the constants of its authors' implementation.
import { fisherP } from './fisher.ts';

const SIGNIFICANT = 1e-5;
const CAP = 323;
const RATIO_WEIGHT = 2500;

/** The prediction score, from 0 to 2, of a link that passes Fisher's test; 0 for any other. */
export function skimScore(both: number, a: number, b: number, n: number): number {
  if (both * n <= a * b) return 0;
  // The tail is at least its first term, which rules out most pairs in a few steps.
  if (both <= 4 && firstTermBound(both, a, b, n) >= SIGNIFICANT) return 0;
  const p = fisherP(both, a, b, n);
  if (p >= SIGNIFICANT) return 0;
  return (Math.min(CAP, -Math.log10(p)) + Math.min(CAP, -RATIO_WEIGHT * Math.log10(1 - both / b))) / CAP;
}

/** At most the chance of exactly `both` shared units. */
function firstTermBound(both: number, a: number, b: number, n: number): number {
  let chance = Math.max(0, 1 - (b - both) / (n - a + 1)) ** (a - both);
  for (let k = 0; k < both; k++) chance *= ((a - k) * (b - k)) / ((k + 1) * (n - k));
  return chance;
}
