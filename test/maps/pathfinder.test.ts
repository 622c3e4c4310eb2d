import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fullNetwork } from '../../src/analysis/maps/network.ts';
import { pathfinder } from '../../src/analysis/maps/pathfinder/pathfinder.ts';
import { Meter } from '../../src/graph/meter.ts';
import { aMatrix, aSmallNumber, proximitiesOf } from '../support/matrices.ts';

function prune(rows, kind, toDistance = 'RECIPROCAL', bounds = {}) {
  return pathfinder(proximitiesOf(rows, kind), new Meter(), { toDistance, maxLinks: Infinity, ...bounds });
}

const endsOf = ({ links }) => links.map(({ source, target }) => [source, target]);

/** A link stays unless its target can be reached by strictly shorter links alone. */
function byDefinition(lengths) {
  const nodes = lengths.map((_, node) => node);
  const stays = (source, target) => {
    const reached = new Set([source]);
    for (const from of reached)
      for (const to of nodes) if (lengths[from][to] < lengths[source][target]) reached.add(to);
    return !reached.has(target) && lengths[source][target] < Infinity;
  };
  return nodes.flatMap((source) => nodes.filter((target) => stays(source, target)).map((target) => [source, target]));
}

it('keeps exactly the links that no path of shorter links replaces, ties and disconnected parts included', () => {
  const kinds = fc.constantFrom(['DISTANCE'], ['SIMILARITY', 'RECIPROCAL'], ['SIMILARITY', 'COMPLEMENT']);
  fc.assert(
    fc.property(aMatrix(aSmallNumber), kinds, (rows, [kind, toDistance]) => {
      const lengths = rows.map((row) =>
        row.map((cell) => (kind === 'DISTANCE' ? (cell ?? Infinity) : cell ? -cell : Infinity)),
      );
      const isSymmetric = lengths.every((row, i) => row.every((length, j) => length === lengths[j][i]));

      const { directed, links } = prune(rows, kind, toDistance);
      expect(directed).toBe(!isSymmetric);
      expect(endsOf({ links })).toEqual(byDefinition(lengths).filter(([i, j]) => directed || i < j));
      for (const { source, target, weight } of links) expect(weight).toBe(rows[source][target]);
    }),
    { numRuns: 1000 },
  );
});

it('treats distances that differ only by rounding as a tie', () => {
  const near = 0.1 + 0.2;
  expect(
    prune(
      [
        [0, 0.3, near],
        [0.3, 0, 0.3],
        [0.3, 0.3, 0],
      ],
      'DISTANCE',
    ),
  ).toMatchObject({ directed: false, links: { length: 3 } });
});

it('turns similarities into distances in three ways', () => {
  const rows = [
    [9, 0.5, 0.125],
    [0.5, 9, 0.25],
    [0.125, 0.25, 9],
  ];
  const distances = (toDistance) => prune(rows, 'SIMILARITY', toDistance).links.map(({ distance }) => distance);
  expect(distances('RECIPROCAL')).toEqual([2, 4]);
  expect(distances('COMPLEMENT')).toEqual([0.125, 0.375]);
  expect(distances('NEGATIVE_LOG')).toEqual([Math.log(2), Math.log(4)]);
  expect(() =>
    prune(
      [
        [0, 2],
        [2, 0],
      ],
      'SIMILARITY',
      'NEGATIVE_LOG',
    ),
  ).toThrow('at most 1');
});

/** In whole numbers of any size, by extending every path a link at a time. */
function exactly(rows, q, r) {
  const powers = rows.map((row, i) =>
    row.map((cell, j) => (cell === null || i === j ? null : BigInt(cell) ** BigInt(r ?? 1))),
  );
  const join = (a, b) => (r ? a + b : a + (b - a) * BigInt(b > a));
  let shortest = powers;
  for (let links = 2; links <= (q ?? rows.length); links++) {
    shortest = shortest.map((from) =>
      from.map((known, j) =>
        from.reduce((best, first, k) => {
          const path = first === null || powers[k][j] === null ? best : join(first, powers[k][j]);
          return best === null || path < best ? path : best;
        }, known),
      ),
    );
  }
  return powers.flatMap((row, i) =>
    row.flatMap((power, j) => (power !== null && power === shortest[i][j] ? [[i, j]] : [])),
  );
}

it('agrees with exact arithmetic for any q and r, at any scale', () => {
  const optional = (values) => fc.option(values, { nil: undefined, freq: 4 });
  const aLength = fc.option(fc.oneof(fc.integer({ min: 0, max: 6 }), fc.integer({ min: 1, max: 13 })), { freq: 5 });
  fc.assert(
    fc.property(
      aMatrix(aLength, 0, 12),
      optional(fc.integer({ min: 1, max: 6 })),
      optional(fc.constantFrom(1, 2, 3, 5)),
      fc.constantFrom(1, 0.1, 1 / 3, 7e-90, 1e90),
      (rows, q, r, scale) => {
        const network = prune(
          rows.map((row) => row.map((cell) => cell && cell * scale)),
          'DISTANCE',
          'RECIPROCAL',
          { q, r },
        );
        expect(endsOf(network)).toEqual(exactly(rows, q, r).filter(([i, j]) => network.directed || i < j));
      },
    ),
    { numRuns: 1500 },
  );
});

it('prunes where the powers of a large r would overflow', () => {
  const triangle = (long, short) => [
    [0, 1000, long, 0.001],
    [1000, 0, short, null],
    [long, short, 0, null],
    [0.001, null, null, 0],
  ];
  const count = (rows, r) => prune(rows, 'DISTANCE', 'RECIPROCAL', { r }).links.length;
  // 2^(1/400) is 1.0017.
  expect([count(triangle(1001, 1000), 400), count(triangle(1002, 1000), 400)]).toEqual([4, 3]);
  expect([count(triangle(1001, 1000), 1e300), count(triangle(1000, 1000), 1e300)]).toEqual([3, 4]);
});

it('sorts links whose lengths differ only in their last digits', () => {
  const near = (k) => 1 + k * 3e-12;
  const rows = Array.from({ length: 40 }, (_, i) => Array.from({ length: 40 }, (_, j) => ((i * 7 + j * 13) % 11) + 1));
  const close = rows.map((row) => row.map(near));
  expect(endsOf(prune(close, 'DISTANCE', 'RECIPROCAL', { q: 3 }))).toEqual(exactly(rows, 3));
});

it('lists every link within the bounds, unpruned', () => {
  fc.assert(
    fc.property(aMatrix(aSmallNumber), fc.integer({ min: 0, max: 4 }), (rows, min) => {
      const network = fullNetwork(proximitiesOf(rows, 'SIMILARITY'), new Meter(), {
        min,
        max: 4,
        toDistance: 'RECIPROCAL',
        maxLinks: 99,
      });
      const isListed = (cell, i, j) => cell > 0 && cell >= min && cell <= 4 && (network.directed ? i !== j : i < j);
      expect(endsOf(network)).toEqual(
        rows.flatMap((row, i) => row.flatMap((cell, j) => (isListed(cell, i, j) ? [[i, j]] : []))),
      );
    }),
  );
});
