import { badInput } from '../corpus/errors.ts';
import { quote } from '../corpus/text.ts';
import { partitionPoint } from './sorted.ts';

export interface Bins {
  attribute: string;
  breaks?: readonly number[] | null;
  quantiles?: number | null;
  width?: number | null;
  rightClosed?: boolean | null;
}

/** Beyond this many widths from 0, a float cannot tell one interval from the next. */
const FARTHEST = 1e14;

export function checkBins({ attribute, breaks, quantiles, width }: Bins): void {
  const fault = (cause: string): Error => badInput(`The bins of ${quote(attribute)} ${cause}.`);
  if ([breaks, quantiles, width].filter((way) => way != null).length !== 1)
    throw fault('need one of `breaks`, `quantiles` and `width`');
  const unsorted = breaks?.findIndex((value, k) => k > 0 && value <= breaks[k - 1]) ?? -1;
  if (breaks && unsorted > 0)
    throw fault(`need rising \`breaks\`, but ${breaks[unsorted]} follows ${breaks[unsorted - 1]}`);
  if (quantiles != null && quantiles < 1) throw fault(`need \`quantiles\` of 1 or more, not ${quantiles}`);
  if (width != null && width <= 0) throw fault(`need a \`width\` above 0, not ${width}`);
}

/** For intervals closed on the left. Breaks are values that occur, and equal values are never parted. */
function quantileBreaks(sorted: Float64Array, quantiles: number): number[] {
  const parts = Math.min(quantiles, sorted.length);
  // A break at the least value would leave the first interval empty.
  const least = sorted.find((value) => value > sorted[0]);
  if (least === undefined) return [];
  return [
    ...new Set(
      Array.from({ length: parts - 1 }, (_, k) =>
        Math.max(least, sorted[Math.ceil(((k + 1) * sorted.length) / parts)]),
      ),
    ),
  ];
}

function ofWidth(value: number, width: number, { attribute }: Bins): [number, number] {
  if (Math.abs(value / width) > FARTHEST)
    throw badInput(`A \`width\` of ${width} is too small for the value ${value} of ${quote(attribute)}.`);
  // Rounded, since three times 0.1 is not quite 0.3.
  const edge = (k: number): number => Number((k * width).toPrecision(15));
  const near = Math.round(value / width);
  return value >= edge(near) ? [edge(near), edge(near + 1)] : [edge(near - 1), edge(near)];
}

/** Gives the key of the interval that a value lies in. `sample` lists the values that quantiles are taken from. */
export function intervalNamer(bins: Bins, sample: Float64Array): (value: number) => string {
  const { width, quantiles, rightClosed } = bins;
  // Intervals closed on the right are those closed on the left, in a mirror.
  const sign = rightClosed ? -1 : 1;
  const breaks = quantiles
    ? quantileBreaks(sample.map((value) => sign * value).sort(), quantiles)
    : (bins.breaks ?? []).map((value) => sign * value).sort((a, b) => a - b);
  const between = (value: number): [number, number] => {
    const above = partitionPoint(0, breaks.length, (k) => breaks[k] <= value);
    return [breaks[above - 1] ?? -Infinity, breaks[above] ?? Infinity];
  };
  return (value) => {
    const ends = width ? ofWidth(sign * value, width, bins) : between(sign * value);
    const [low, high] = rightClosed ? [-ends[1], -ends[0]] : ends;
    const opening = low === -Infinity ? '(-inf' : `${rightClosed ? '(' : '['}${low}`;
    return `${opening},${high === Infinity ? 'inf)' : `${high}${rightClosed ? ']' : ')'}`}`;
  };
}
