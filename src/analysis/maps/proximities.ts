import { badInput } from '../../corpus/errors.ts';
import { plural, quote } from '../../corpus/text.ts';
import type { Graph } from '../../graph/graph.ts';
import type { Meter } from '../../graph/meter.ts';
import { type MatrixQuery, matrix } from '../matrix.ts';

export type ProximityKind = 'SIMILARITY' | 'DISTANCE';
export type ToDistance = 'RECIPROCAL' | 'COMPLEMENT' | 'NEGATIVE_LOG';

/**
 * A square matrix, row after row, on a buffer that workers share. No link is a similarity of 0, less or NaN, or a
 * distance of Infinity, which is also on a distance matrix's diagonal.
 */
export interface Proximities {
  size: number;
  values: Float64Array;
  kind: ProximityKind;
}

/** Values this close are a tie, so that rounding in a measure cannot drop a link. */
export const TIE = 1 + 1e-12;

/** Far beyond any measure, and leaves room for reciprocals, squares and their sums. */
const LARGEST = 1e100;

function sharedFloats(length: number): Float64Array {
  return new Float64Array(new SharedArrayBuffer(8 * length));
}

export function sliceProximities(graph: Graph, meter: Meter, query: Omit<MatrixQuery, 'columns'>): Proximities {
  const cells = matrix(graph, meter, query);
  const values = sharedFloats(cells.length);
  values.set(cells);
  return { size: query.items.length, values, kind: 'SIMILARITY' };
}

/** Checks a matrix that the caller brings. */
export function givenProximities(
  labels: readonly string[],
  rows: readonly (readonly (number | null | undefined)[])[],
  kind: ProximityKind,
): Proximities {
  const size = labels.length;
  if (rows.length !== size)
    throw badInput(`\`values\` has ${plural(rows.length, 'row')} for ${plural(size, 'label')}.`);
  const ragged = rows.findIndex((row) => row.length !== size);
  if (ragged >= 0) {
    const cells = plural(rows[ragged].length, 'cell');
    throw badInput(`The row of ${quote(labels[ragged])} has ${cells} for ${plural(size, 'label')}.`);
  }
  const values = sharedFloats(size * size).fill(kind === 'DISTANCE' ? Infinity : NaN);
  rows.forEach((row, i) => {
    row.forEach((value, j) => {
      if (value == null || (kind === 'DISTANCE' && i === j)) return;
      const fault = faultOf(value, kind);
      if (fault && i !== j)
        throw badInput(
          `The ${kind.toLowerCase()} from ${quote(labels[i])} to ${quote(labels[j])} is ${fault}: ${value}.`,
        );
      if (!fault) values[i * size + j] = value + 0;
    });
  });
  return { size, values, kind };
}

function faultOf(value: number, kind: ProximityKind): string | undefined {
  if (kind === 'DISTANCE' && value < 0) return 'negative';
  if (Math.abs(value) > LARGEST) return 'beyond 1e100';
  return value > 0 && value < 1 / LARGEST ? 'between 0 and 1e-100' : undefined;
}

/** The least and the greatest value of a link. */
export function linkRange({ size, values, kind }: Proximities): [least: number, most: number] {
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

/** Infinity where there is no link, and on the diagonal. It must not be changed. */
export function distancesOf(proximities: Proximities, toDistance: ToDistance): Float64Array {
  const { size, values, kind } = proximities;
  if (kind === 'DISTANCE') return values;
  const [least, most] = toDistance === 'RECIPROCAL' ? [0, 0] : linkRange(proximities);
  if (toDistance === 'NEGATIVE_LOG' && most > 1)
    throw badInput(`NEGATIVE_LOG needs similarities of at most 1, and one is ${most}. Use RECIPROCAL or COMPLEMENT.`);

  const distances = new Float64Array(values.length);
  for (let cell = 0; cell < values.length; cell++) {
    const similarity = values[cell];
    if (!(similarity > 0)) distances[cell] = Infinity;
    else if (toDistance === 'RECIPROCAL') distances[cell] = 1 / similarity;
    else distances[cell] = toDistance === 'COMPLEMENT' ? least + (most - similarity) : Math.abs(Math.log(similarity));
  }
  for (let cell = 0; cell < values.length; cell += size + 1) distances[cell] = Infinity;
  return distances;
}

/** A copy of the matrix as either kind. Where there is no link it is not finite, but given similarities stay as they are. */
export function convert(
  proximities: Proximities,
  meter: Meter,
  { as, toDistance }: { as: ProximityKind; toDistance: ToDistance },
): Float64Array {
  const { size, values, kind } = proximities;
  meter.spend(4 * values.length);
  if (as === 'SIMILARITY' && kind === 'SIMILARITY') return values.slice();
  const distances = distancesOf(proximities, toDistance).slice();
  for (let cell = 0; cell < values.length; cell += size + 1) distances[cell] = 0;
  return as === 'DISTANCE' ? distances : distances.map(similarityOf(proximities));
}

export function isSymmetric(size: number, distances: Float64Array): boolean {
  // In strips, so that the columns being read stay in the cache.
  const STRIP = 16;
  for (let start = 0; start < size; start += STRIP) {
    for (let i = start + 1; i < size; i++) {
      for (let j = start, end = Math.min(i, start + STRIP); j < end; j++) {
        const there = distances[i * size + j];
        const back = distances[j * size + i];
        if (there !== back && (there > back * TIE || back > there * TIE)) return false;
      }
    }
  }
  return true;
}
