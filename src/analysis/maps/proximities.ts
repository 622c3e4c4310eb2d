import { badInput } from '../../corpus/errors.ts';
import { plural, quote } from '../../corpus/text.ts';
import { type Graph, sharedFloats } from '../../graph/graph.ts';
import type { Meter } from '../../graph/meter.ts';
import { type MatrixQuery, matrix } from '../matrix.ts';

export type ProximityKind = 'SIMILARITY' | 'DISTANCE';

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

export function isSymmetric({ size, values }: Proximities): boolean {
  // In strips, so that the columns being read stay in the cache.
  const STRIP = 16;
  for (let start = 0; start < size; start += STRIP) {
    for (let i = start + 1; i < size; i++) {
      for (let j = start, end = Math.min(i, start + STRIP); j < end; j++) {
        if (values[i * size + j] === values[j * size + i]) continue;
        const there = Math.max(0, values[i * size + j] || 0);
        const back = Math.max(0, values[j * size + i] || 0);
        if (there > back * TIE || back > there * TIE) return false;
      }
    }
  }
  return true;
}
