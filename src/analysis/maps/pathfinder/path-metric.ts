import { TIE } from '../proximities.ts';
import type { Spokes } from '../spokes.ts';

/** A double holds 2^±1023, and a path adds up many powers. */
const WIDEST_EXPONENT = 1900;

/**
 * How the lengths of links make that of a path: the r-th root of the sum of their r-th powers. Lengths are raised once
 * and then only added, since roots would round away ties. Only where powers would overflow is each step scaled.
 */
export class PathMetric {
  /** A path beats a link only if it is still shorter when multiplied by this. */
  readonly tolerance: number = TIE;
  private readonly addsPowers: boolean = false;

  /** Changes the lengths to the form that `join` takes. */
  constructor(
    private readonly r: number,
    nodes: readonly Spokes[],
  ) {
    let least = Infinity;
    let most = 0;
    for (const { lengths } of nodes) {
      least = Math.min(least, lengths.find(Boolean) ?? Infinity);
      most = Math.max(most, lengths.at(-1) ?? 0);
    }
    if (r === Infinity || most === 0 || r * Math.max(1, Math.log2(most / least)) > WIDEST_EXPONENT) return;
    const middle = Math.sqrt(least * most);
    for (const { lengths } of nodes) {
      for (let k = 0, last = NaN, power = 0; k < lengths.length; k++) {
        if (lengths[k] !== last) power = (lengths[k] / middle) ** r;
        last = lengths[k];
        lengths[k] = power;
      }
    }
    this.addsPowers = true;
    this.tolerance = TIE ** r;
  }

  /** The steps that one `join` costs. */
  get steps(): number {
    return this.addsPowers || this.r === Infinity ? 1 : 30;
  }

  join(a: number, b: number): number {
    if (this.addsPowers) return a + b;
    const longer = Math.max(a, b);
    if (this.r === Infinity || longer === 0) return longer;
    return longer * (1 + (Math.min(a, b) / longer) ** this.r) ** (1 / this.r);
  }
}
