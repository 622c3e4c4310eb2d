import fc from 'fast-check';
import { givenProximities } from '../../src/analysis/maps/proximities.ts';

/** Square, and symmetric half of the time. */
export function aMatrix(aCell, min = 0, max = 8) {
  return fc
    .integer({ min, max })
    .chain((n) =>
      fc.tuple(fc.array(fc.array(aCell, { minLength: n, maxLength: n }), { minLength: n, maxLength: n }), fc.boolean()),
    )
    .map(([cells, mirror]) => cells.map((row, i) => row.map((cell, j) => (mirror && j < i ? cells[j][i] : cell))));
}

export const aSmallNumber = fc.option(fc.integer({ min: 0, max: 5 }), { freq: 4 });

export function proximitiesOf(rows, kind) {
  return givenProximities(
    rows.map((_, i) => `n${i}`),
    rows,
    kind,
  );
}

export function between(a, b) {
  return Math.hypot(...a.map((value, i) => value - b[i]));
}

export function distancesAmong(points) {
  return points.map((a) => points.map((b) => between(a, b)));
}

/** The reply to a query about a matrix that the caller brings. */
export function mapOf(
  site,
  values,
  fields,
  { kind = 'SIMILARITY', labels = values.map((_, i) => `n${i}`), limits } = {},
) {
  const query = `query ($labels: [String!]!, $values: [[Float]!]!) { map: proximities(labels: $labels, values: $values, kind: ${kind}) { ${fields} } }`;
  return site.execute(query, { labels, values }, limits);
}
