import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Neighbourhood } from '../../src/analysis/maps/som/neighbourhood.ts';
import { som } from '../../src/analysis/maps/som/som.ts';
import { Meter } from '../../src/graph/meter.ts';
import { aMatrix, between, distancesAmong, proximitiesOf } from '../support/matrices.ts';
import { sum } from '../support/oracle.ts';

const aSide = fc.integer({ min: 1, max: 7 });
const aGrid = fc.record({ width: aSide, height: aSide, shape: fc.constantFrom('RECTANGULAR', 'HEXAGONAL') });

function train(rows, grid, seed = 1, kind = 'SIMILARITY') {
  return som(proximitiesOf(rows, kind), new Meter(), { grid: { shape: 'RECTANGULAR', ...grid }, seed });
}

function centresOf({ width, height, shape }) {
  return Array.from({ length: width * height }, (_, cell) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    return shape === 'HEXAGONAL' ? [x + (y % 2) / 2, y * Math.sqrt(0.75)] : [x, y];
  });
}

it('takes the Gaussian mean of the rows in three passes as it would in one', () => {
  const placed = fc.array(fc.tuple(fc.nat(), fc.integer({ min: -9, max: 9 })), { minLength: 1 });
  fc.assert(
    fc.property(aGrid, placed, (grid, rows) => {
      const centres = centresOf(grid);
      const cells = Uint32Array.from(rows, ([cell]) => cell % centres.length);
      const values = Float64Array.from(rows, ([, value]) => value);
      const neighbourhood = new Neighbourhood(grid, 1.8, cells);
      const sums = neighbourhood.weightedSums(values, 1, []);
      centres.forEach((centre, cell) => {
        const weight = (row) => Math.exp(-0.5 * (between(centre, centres[cells[row]]) / 1.8) ** 2);
        const isNear = (row) => Math.abs(centre[0] - centres[cells[row]][0]) <= 3.5 * 1.8;
        const expected = sum(rows.map(([, value], row) => (isNear(row) ? value * weight(row) : 0)));
        expect(sums[cell]).toBeCloseTo(expected, 9);
        expect(neighbourhood.weightedSum(cell, values)).toBeCloseTo(expected, 9);
      });
    }),
  );
});

it('reports placements, areas, U-matrix and errors that follow from its codebook', () => {
  fc.assert(
    fc.property(aMatrix(fc.integer({ min: 1, max: 30 }), 1, 14), aGrid, fc.integer(), (given, grid, seed) => {
      const map = train(given, grid, seed);
      const rows = given.map((row) => row.map((cell) => cell / Math.hypot(...row)));
      const centres = centresOf(grid);
      const vectors = centres.map((_, cell) => [
        ...map.codebook.subarray(cell * rows.length, (cell + 1) * rows.length),
      ]);
      const within = (cell, reach) =>
        [...centres.keys()].filter((other) => other !== cell && between(centres[cell], centres[other]) < reach);

      const distances = rows.map((row) => vectors.map((vector) => between(row, vector)));
      const own = distances.map((all, row) => all[map.cells[row]]);
      for (const [row, all] of distances.entries()) expect(own[row] ** 2).toBeCloseTo(Math.min(...all) ** 2, 9);
      expect(map.quantizationError).toBeCloseTo(sum(own) / rows.length, 9);
      const torn = distances.filter((all, row) => {
        const nearestWithin = (reach) => Math.min(...within(map.cells[row], reach).map((cell) => all[cell] ** 2));
        return nearestWithin(1.5) > nearestWithin(Infinity) + 1e-11;
      });
      expect(map.topographicError).toBe(torn.length / rows.length);

      expect(map.areas.flatMap(({ cells }) => cells).sort((a, b) => a - b)).toEqual([...centres.keys()]);
      const nameOf = (cell) => vectors[cell].indexOf(Math.max(...vectors[cell]));
      for (const { index, cells } of map.areas) {
        const reached = new Set([cells[0]]);
        for (const cell of reached)
          for (const other of within(cell, 1.1)) if (nameOf(other) === index) reached.add(other);
        expect([nameOf(cells[0]), reached]).toEqual([index, new Set(cells)]);
      }
      vectors.forEach((vector, cell) => {
        const gaps = within(cell, 1.1).map((other) => between(vector, vectors[other]));
        expect(map.uMatrix[cell]).toBeCloseTo(sum(gaps) / (gaps.length || 1), 9);
      });
    }),
    { numRuns: 80 },
  );
});

it('lays points on a line out in their order', () => {
  const { cells } = train(
    distancesAmong(Array.from({ length: 12 }, (_, i) => [i])),
    { width: 30, height: 1 },
    1,
    'DISTANCE',
  );
  const steps = Array.from(cells.subarray(1), (cell, i) => Math.sign(cell - cells[i]));
  expect(Math.abs(sum(steps))).toBe(11);
});

it('gives the same map for the same seed, and another for another', () => {
  const rows = distancesAmong(Array.from({ length: 16 }, (_, i) => [i % 4, i >> 2]));
  const cellsFor = (seed) => train(rows, { width: 6, height: 6 }, seed, 'DISTANCE').cells.join();
  expect(cellsFor(5)).toBe(cellsFor(5));
  expect(new Set([1, 2, 3, 4].map(cellsFor)).size).toBeGreaterThan(1);
});

it('puts identical rows in one cell, and fills a grid far larger than the data', () => {
  const rows = [
    [3, 3, 1, 0],
    [3, 3, 1, 0],
    [1, 1, 4, 0],
    [0, 0, 0, 0],
  ];
  const { cells, codebook, quantizationError } = train(rows, { width: 90, height: 2 });
  expect([cells[0] === cells[1], new Set(cells).size]).toEqual([true, 3]);
  expect(codebook.every(Number.isFinite)).toBe(true);
  expect(quantizationError).toBeLessThan(0.1);
});

it('keeps alike rows together even where each is mostly its own diagonal', () => {
  const groupOf = (row) => row % 4;
  const rows = Array.from({ length: 24 }, (_, i) =>
    Array.from({ length: 24 }, (_, j) => (i === j ? 30 : groupOf(i) === groupOf(j) ? 2 : 1)),
  );
  const grid = { width: 7, height: 7, shape: 'RECTANGULAR' };
  for (const seed of [1, 2, 3]) {
    const apart = distancesAmong(Array.from(train(rows, grid, seed).cells, (cell) => centresOf(grid)[cell]));
    const meanApart = (isSame) => {
      const lengths = apart.flatMap((row, i) =>
        row.filter((_, j) => i !== j && (groupOf(i) === groupOf(j)) === isSame),
      );
      return sum(lengths) / lengths.length;
    };
    expect(meanApart(true)).toBeLessThan(0.6 * meanApart(false));
  }
});
