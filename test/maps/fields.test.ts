import { expect, it } from 'vitest';
import { mapOf } from '../support/matrices.ts';
import { onEmbedded, unit } from '../support/stores.ts';

const FORMATS = 'SVG GRAPHML GEXF PAJEK VOSVIEWER CSV'.split(' ');
const NETWORK = `{ nodes { x y cluster degree betweenness } links { weight } ${FORMATS.map((name) => `${name}: export(format: ${name})`)} }`;
const EVERYTHING = `pathfinder ${NETWORK} bounded: pathfinder(q: 2, r: 2) ${NETWORK} network ${NETWORK}
  som(grid: HEXAGONAL) { placements { x y } areas { label cells } codebook uMatrix quantizationError topographicError svg }
  mds { points { x y } stress svg }`;
const TRIANGLE = [
  [0, 2, 3],
  [2, 0, 6],
  [3, 6, 0],
];

onEmbedded('maps', (site) => {
  it.each([
    ['no item', []],
    ['one item', [[0]]],
    [
      'two items',
      [
        [null, 1],
        [1, null],
      ],
    ],
    [
      'identical rows',
      [
        [2, 2, 2],
        [2, 2, 2],
        [2, 2, 2],
      ],
    ],
    [
      'only zeros',
      [
        [0, 0, 0],
        [0, 0, 0],
        [0, 0, 0],
      ],
    ],
    [
      'an empty row',
      [
        [3, 1, null],
        [1, 2, null],
        [null, null, null],
      ],
    ],
    [
      'two parts',
      [
        [0, 1, null, null],
        [1, 0, null, null],
        [null, null, 0, 4],
        [null, null, 2, 0],
      ],
    ],
    [
      'extreme values',
      [
        [0, 1e-100, 1e100],
        [1e-100, 0, 1e100],
        [1e100, 1e100, 0],
      ],
    ],
  ])('have only finite numbers for %s', async (_, values) => {
    for (const kind of ['SIMILARITY', 'DISTANCE']) {
      const { data, errors } = await mapOf(site, values, EVERYTHING, { kind });
      expect(errors).toBeUndefined();
      expect(JSON.stringify(data)).not.toMatch(/NaN|Infinity|null|undefined/);
      expect([data.map.som.placements.length, data.map.mds.points.length]).toEqual([values.length, values.length]);
    }
  });

  it('convert between similarity and distance', async () => {
    const values = [
      [9, 2, 0],
      [2, 9, 4],
      [null, 4, 9],
    ];
    const both = 'near: matrix(as: SIMILARITY) far: matrix(as: DISTANCE)';
    expect((await mapOf(site, values, both)).data.map).toEqual({
      near: values,
      far: [
        [0, 0.5, null],
        [0.5, 0, 0.25],
        [null, 0.25, 0],
      ],
    });
    expect((await mapOf(site, values, both, { kind: 'DISTANCE' })).data.map).toEqual({
      near: [
        [4, 2, 4],
        [2, 4, 0],
        [null, 0, 4],
      ],
      far: [
        [0, 2, 0],
        [2, 0, 4],
        [null, 4, 0],
      ],
    });
  });

  it.each([
    ['pathfinder(q: 0) { directed }', '`q` must be 1 or more, not 0.'],
    ['pathfinder(r: 0.5) { directed }', '`r` must be 1 or more, not 0.5.'],
    ['som(width: 0) { width }', '`width` must be 1 or more, not 0.'],
    [
      'som(width: 50000, height: 50000) { width }',
      'needs 2,500,000,000 cells; the limit is 40,000. Lower `width` and `height`',
    ],
    ['mds(toDistance: NEGATIVE_LOG) { stress }', 'NEGATIVE_LOG needs similarities of at most 1'],
  ])('refuse %s and answer the fields beside it', async (field, message) => {
    const { data, errors } = await mapOf(site, TRIANGLE, `labels ${field}`);
    expect([data.map.labels.length, errors[0].message]).toEqual([3, expect.stringContaining(message)]);
  });

  it('refuse a ragged matrix, a negative distance and a value that would overflow', async () => {
    const refusal = async (values) => (await mapOf(site, values, 'labels', { kind: 'DISTANCE' })).errors[0].message;
    expect(await refusal([[0, 1], [1]])).toBe('The row of "n1" has 1 cell for 2 labels.');
    expect(
      await refusal([
        [0, -1],
        [1, 0],
      ]),
    ).toBe('The distance from "n0" to "n1" is negative: -1.');
    expect(
      await refusal([
        [0, 1e300],
        [1, 0],
      ]),
    ).toContain('is beyond 1e100');
  });

  it('refuse what is over a limit, and name the way out', async () => {
    const refusal = async (field, limits) => (await mapOf(site, TRIANGLE, field, { limits })).errors[0].message;
    expect(await refusal('network { directed }', { links: 2 })).toMatch(/limit of 2 links. Map fewer items, set `min`/);
    expect(await refusal('som(width: 4, height: 4) { width }', { cells: 47 })).toMatch(/codebook .* needs 48 cells/);
    expect(await refusal('mds { stress }', { steps: 100 })).toMatch(/needs [\d,]+ steps.* Map fewer items/);
  });

  it('lead from a slice to its items and units, also for an item that the scope lacks', async () => {
    const corpus = site.name();
    await site.commit(corpus, [unit('1', 'AB'), unit('2', 'ABC'), unit('3', 'AD'), unit('4', 'BC')]);
    const { slice } = await site.ask(
      corpus,
      `slice(items: ["A", "B", "C", "D"]) { map { pathfinder { nodes { cluster } links { pair { units { nodes { id } } } } }
         som(width: 3, height: 2) { codebook uMatrix placements { item { key } } areas { label item { key } } }
         mds { points { item { count } } } } }`,
      '{ without: "D" }',
    );
    const { pathfinder, som, mds } = slice.map;
    expect(pathfinder.nodes.map(({ cluster }) => cluster)).toEqual([1, 1, 1, 2]);
    expect(pathfinder.links.map(({ pair }) => pair.units.nodes.map(({ id }) => id).join(''))).toEqual(['12', '24']);
    expect([som.codebook, som.uMatrix].map((rows) => [rows.length, rows[0].length])).toEqual([
      [6, 4],
      [2, 3],
    ]);
    expect(som.placements.map(({ item }) => item.key).join('')).toBe('ABCD');
    expect(som.areas).toContainEqual({ label: 'D', item: { key: 'D' } });
    expect(mds.points.map(({ item }) => item.count)).toEqual([2, 3, 2, 0]);
  });
});
