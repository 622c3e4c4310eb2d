import fc from 'fast-check';
import { expect, it } from 'vitest';
import { pathfinder } from '../../src/analysis/pathfinder.ts';
import { givenProximities } from '../../src/analysis/proximities.ts';
import { Meter } from '../../src/graph/meter.ts';

const aCell = fc.option(fc.integer({ min: 0, max: 5 }), { freq: 4 });
const aMatrix = fc
  .integer({ min: 0, max: 8 })
  .chain((n) => fc.array(fc.array(aCell, { minLength: n, maxLength: n }), { minLength: n, maxLength: n }));

function prune(rows, kind, toDistance = 'RECIPROCAL') {
  const proximities = givenProximities(rows.map(String), rows, kind);
  return pathfinder(proximities, new Meter(), { toDistance, maxLinks: Infinity });
}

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
    fc.property(aMatrix, fc.boolean(), kinds, (cells, mirror, [kind, toDistance]) => {
      const rows = cells.map((row, i) => row.map((cell, j) => (mirror && j < i ? cells[j][i] : cell)));
      const lengths = rows.map((row) =>
        row.map((cell) => (kind === 'DISTANCE' ? (cell ?? Infinity) : cell ? -cell : Infinity)),
      );
      const isSymmetric = lengths.every((row, i) => row.every((length, j) => length === lengths[j][i]));

      const { directed, links } = prune(rows, kind, toDistance);
      expect(directed).toBe(!isSymmetric);
      expect(links.map(({ source, target }) => [source, target])).toEqual(
        byDefinition(lengths).filter(([i, j]) => directed || i < j),
      );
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
  ).toMatchObject({ directed: false, linkCount: 3 });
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
