import fc from 'fast-check';
import { expect, it } from 'vitest';
import { layout } from '../../src/analysis/maps/layout/layout.ts';
import { mds } from '../../src/analysis/maps/mds.ts';
import { fullNetwork } from '../../src/analysis/maps/network.ts';
import { betweenness, clusters } from '../../src/analysis/maps/structure.ts';
import { Meter } from '../../src/graph/meter.ts';
import { aMatrix, aSmallNumber, distancesAmong, proximitiesOf } from '../support/matrices.ts';
import { sum } from '../support/oracle.ts';

const drawnDistances = ({ x, y }) => distancesAmong(Array.from(x, (value, i) => [value, y[i]]));
const scale = (rows, kind = 'DISTANCE') =>
  mds(proximitiesOf(rows, kind), new Meter(), { toDistance: 'RECIPROCAL', seed: 1 });
const networkOf = (rows) =>
  fullNetwork(proximitiesOf(rows, 'SIMILARITY'), new Meter(), { toDistance: 'RECIPROCAL', maxLinks: Infinity });
const linking = (n, isLink) =>
  Array.from({ length: n }, (_, i) =>
    Array.from({ length: n }, (_, j) => Number(isLink(Math.min(i, j), Math.max(i, j)))),
  );

it('recovers points in the plane from their distances', () => {
  const aCoordinate = fc.integer({ min: -50, max: 50 });
  fc.assert(
    fc.property(fc.array(fc.tuple(aCoordinate, aCoordinate), { maxLength: 45, size: 'max' }), (points) => {
      const given = distancesAmong(points);
      const found = scale(given);
      expect(found.stress).toBeLessThan(1e-3);
      const drawn = drawnDistances(found).flat();
      expect(Math.max(0, ...given.flat().map((length, cell) => Math.abs(length - drawn[cell])))).toBeLessThan(0.2);
    }),
    { numRuns: 60 },
  );
});

it('finds the least stress of a tetrahedron, which is that of a square', () => {
  expect(scale(linking(4, (i, j) => i !== j)).stress).toBeCloseTo(Math.sqrt(0.5 - Math.SQRT2 / 3), 4);
});

it("reports Kruskal's stress over the links of any matrix", () => {
  fc.assert(
    fc.property(aMatrix(aSmallNumber), (rows) => {
      const found = scale(rows);
      const drawn = drawnDistances(found);
      const pairs = rows.flatMap((row, i) =>
        row.slice(0, i).flatMap((cell, j) => {
          const both = [cell, rows[j][i]].filter((length) => length !== null);
          return both.length > 0 ? [[sum(both) / both.length, drawn[i][j]]] : [];
        }),
      );
      const squares = sum(pairs.map(([given]) => given ** 2));
      expect(drawn.flat().every(Number.isFinite)).toBe(true);
      expect(found.stress).toBeCloseTo(squares && Math.sqrt(sum(pairs.map(([a, b]) => (a - b) ** 2)) / squares), 9);
    }),
  );
});

it('keeps groups with no link between them apart', () => {
  const drawn = drawnDistances(
    scale(
      linking(6, (i, j) => i < 3 === j < 3),
      'SIMILARITY',
    ),
  );
  const across = drawn.slice(0, 3).flatMap((row) => row.slice(3));
  expect(sum(across) / 9).toBeGreaterThan(1.2 * drawn[0][1]);
});

it('gives every node of any network a place of its own', () => {
  fc.assert(
    fc.property(aMatrix(fc.constantFrom(0, 0, 0, 0, 0, 1, 2), 0, 16), (rows) => {
      const drawn = drawnDistances(layout(networkOf(rows), new Meter()));
      expect(Math.min(...drawn.flatMap((row, i) => row.slice(0, i)))).toBeGreaterThan(0.25);
    }),
    { numRuns: 100 },
  );
});

it('draws a path straight and a ring round', () => {
  const path = drawnDistances(layout(networkOf(linking(9, (i, j) => j === i + 1)), new Meter()));
  expect(path[0][8] / sum(path.slice(1).map((row, i) => row[i]))).toBeGreaterThan(0.99);
  const { x, y } = layout(networkOf(linking(12, (i, j) => j === i + 1 || j === i + 11)), new Meter());
  const radii = Array.from(x, (value, i) => Math.hypot(value, y[i]));
  expect(Math.min(...radii) / Math.max(...radii)).toBeGreaterThan(0.98);
});

it('numbers clusters by size', () => {
  const rows = linking(8, (i, j) => (j < 7 && i < 3 === j < 3) || (i === 2 && j === 3));
  expect([...clusters(networkOf(rows), new Meter())]).toEqual([2, 2, 2, 1, 1, 1, 1, 3]);
});

it('gives the share of shortest paths that pass through each node', () => {
  fc.assert(
    fc.property(aMatrix(fc.constantFrom(0, 0, 1, 3), 3, 7), (rows) => {
      const nodes = [...rows.keys()];
      const expected = nodes.map(() => 0);
      for (const [from, to] of nodes.flatMap((a) => nodes.map((b) => [a, b]))) {
        let paths = [[from]];
        while (paths.length > 0 && !paths.some((path) => path.at(-1) === to))
          paths = paths.flatMap((path) =>
            nodes.filter((next) => rows[path.at(-1)][next] && !path.includes(next)).map((next) => [...path, next]),
          );
        const shortest = paths.filter((path) => path.at(-1) === to);
        for (const node of shortest.flatMap((path) => path.slice(1, -1)))
          expected[node] += 1 / shortest.length / (nodes.length - 1) / (nodes.length - 2);
      }
      expect([...betweenness(networkOf(rows), new Meter())]).toEqual(expected.map((share) => expect.closeTo(share, 9)));
    }),
    { numRuns: 100 },
  );
});
