import { badInput } from '../../corpus/errors.ts';
import type { Meter } from '../../graph/meter.ts';
import type { Proximities, ProximityKind } from './proximities.ts';

export type ToDistance = 'RECIPROCAL' | 'COMPLEMENT' | 'NEGATIVE_LOG';

/** The least and the greatest value of a link. */
function linkRange({ size, values, kind }: Proximities): [least: number, most: number] {
  const floor = kind === 'DISTANCE' ? -1 : 0;
  let least = Infinity;
  let most = 0;
  for (let i = 0, cell = 0; i < size; i++) {
    for (let j = 0; j < size; j++, cell++) {
      const value = values[cell];
      if (i === j || !(value > floor && value < Infinity)) continue;
      if (value < least) least = value;
      if (value > most) most = value;
    }
  }
  return [Math.min(least, most), most];
}

/** Gives a link's value as a similarity. A distance d gives min + max - d. */
export function similarityOf(proximities: Proximities): (value: number) => number {
  if (proximities.kind === 'SIMILARITY') return (similarity) => similarity;
  const [least, most] = linkRange(proximities);
  return (distance) => least + (most - distance);
}

function invert(similarities: Float64Array): void {
  for (let cell = 0; cell < similarities.length; cell++) {
    // This is 1/s, or Infinity for 0 and less, with no branch that zeros would make unforeseeable.
    const distance = 2 / (similarities[cell] + Math.abs(similarities[cell]));
    // Choosing between the two in one expression makes V8 box every value.
    if (distance >= 0) similarities[cell] = distance;
    else similarities[cell] = Infinity;
  }
}

/** A matrix read as distances, with Infinity for no link. A row is converted when it is asked for, so no copy is held. */
export class Distances {
  readonly size: number;
  private readonly scratch: Float64Array;
  private readonly least: number = 0;
  private readonly most: number = 0;

  constructor(
    private readonly proximities: Proximities,
    private readonly toDistance: ToDistance,
  ) {
    this.size = proximities.size;
    this.scratch = new Float64Array(this.size);
    if (proximities.kind === 'DISTANCE' || toDistance === 'RECIPROCAL') return;
    [this.least, this.most] = linkRange(proximities);
    if (toDistance === 'NEGATIVE_LOG' && this.most > 1)
      throw badInput(
        `NEGATIVE_LOG needs similarities of at most 1, and one is ${this.most}. Use RECIPROCAL or COMPLEMENT.`,
      );
  }

  /** It has no link to itself, and is valid until the next row is asked for. */
  row(node: number): Float64Array {
    const { size, scratch } = this;
    scratch.set(this.proximities.values.subarray(node * size, (node + 1) * size));
    this.overwrite(scratch)[node] = Infinity;
    return scratch;
  }

  /** With 0 on the diagonal. */
  whole(): Float64Array {
    const cells = this.overwrite(this.proximities.values.slice());
    for (let cell = 0; cell < cells.length; cell += this.size + 1) cells[cell] = 0;
    return cells;
  }

  /** Turns any of the matrix's values into distances. */
  overwrite(values: Float64Array): Float64Array {
    const { toDistance, least, most } = this;
    if (this.proximities.kind === 'DISTANCE') return values;
    if (toDistance === 'RECIPROCAL') invert(values);
    else {
      for (let cell = 0; cell < values.length; cell++) {
        const similarity = values[cell];
        if (!(similarity > 0)) values[cell] = Infinity;
        else values[cell] = toDistance === 'COMPLEMENT' ? least + (most - similarity) : Math.abs(Math.log(similarity));
      }
    }
    return values;
  }
}

/** A copy of the matrix as either kind. Where there is no link it is not finite, but similarities stay as they are. */
export function convert(
  proximities: Proximities,
  meter: Meter,
  { as, toDistance }: { as: ProximityKind; toDistance: ToDistance },
): Float64Array {
  meter.spend(4 * proximities.values.length);
  if (as === 'SIMILARITY' && proximities.kind === 'SIMILARITY') return proximities.values.slice();
  const distances = new Distances(proximities, toDistance).whole();
  return as === 'DISTANCE' ? distances : distances.map(similarityOf(proximities));
}
