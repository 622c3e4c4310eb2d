import { badInput } from '../corpus/errors.ts';
import { plural, quote } from '../corpus/text.ts';

export type ProximityKind = 'SIMILARITY' | 'DISTANCE';
export type ToDistance = 'RECIPROCAL' | 'COMPLEMENT' | 'NEGATIVE_LOG';

/** A square matrix, row after row. NaN means no link, and the diagonal is ignored. */
export interface Proximities {
  size: number;
  values: Float64Array;
  kind: ProximityKind;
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
  const values = new Float64Array(size * size);
  rows.forEach((row, i) => {
    if (row.length !== size)
      throw badInput(`The row of ${quote(labels[i])} has ${plural(row.length, 'cell')} for ${plural(size, 'label')}.`);
    row.forEach((value, j) => {
      if (kind === 'DISTANCE' && i !== j && (value ?? 0) < 0) {
        throw badInput(`The distance from ${quote(labels[i])} to ${quote(labels[j])} is negative: ${value}.`);
      }
      values[i * size + j] = value ?? NaN;
    });
  });
  return { size, values, kind };
}

function isLink({ size, values, kind }: Proximities, cell: number): boolean {
  return cell % (size + 1) !== 0 && (kind === 'DISTANCE' ? values[cell] >= 0 : values[cell] > 0);
}

function converter(proximities: Proximities, toDistance: ToDistance): (similarity: number) => number {
  if (toDistance === 'RECIPROCAL') return (similarity) => 1 / similarity;
  let least = Infinity;
  let most = 0;
  proximities.values.forEach((value, cell) => {
    if (!isLink(proximities, cell)) return;
    least = Math.min(least, value);
    most = Math.max(most, value);
  });
  if (toDistance === 'COMPLEMENT') return (similarity) => least + (most - similarity);
  if (most > 1) {
    throw badInput(`NEGATIVE_LOG needs similarities of at most 1, and one is ${most}. Use RECIPROCAL or COMPLEMENT.`);
  }
  return (similarity) => Math.abs(Math.log(similarity));
}

/** Infinity where there is no link. */
export function distancesOf(proximities: Proximities, toDistance: ToDistance): Float64Array {
  const convert = proximities.kind === 'DISTANCE' ? Number : converter(proximities, toDistance);
  return proximities.values.map((value, cell) => (isLink(proximities, cell) ? convert(value) : Infinity));
}
