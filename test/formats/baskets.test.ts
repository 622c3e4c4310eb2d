import { expect, it } from 'vitest';
import { keysOf, read } from '../support/read.ts';

const BASKETS = [['tea', 'milk', 'jam'], ['milk'], ['jam', 'tea'], ['bread', 'tea', 'milk']];
const join = (delimiter, rows = BASKETS) => rows.map((row) => row.join(delimiter)).join('\n');
const padded = BASKETS.map((row) => [...row, '', ''].slice(0, 3));

it.each([
  ['commas', join(',')],
  ['commas and spaces', join(', ')],
  ['semicolons', join(';')],
  ['tabs', join('\t')],
  ['runs of spaces', join('  ')],
  ['empty lines', join(',').replaceAll('\n', '\n\n')],
  ['cells that a spreadsheet padded', join(',', padded)],
  ['comments on top', `# Exported: 2020-09-14\n# Till 4\n${join(',')}`],
  ['a title on top', `Spring sales,,\n,,\n${join(',', padded)}`],
  ['a numbered header', `Item 1,Item 2,Item 3\n${join(',', padded)}`],
])('reads baskets with %s, with no flags', async (_, content) => {
  expect(await keysOf(content)).toEqual(BASKETS);
});

it.each([
  [
    'all of one length',
    [
      ['a', 'b'],
      ['b', 'c'],
      ['c', 'a'],
    ],
  ],
  ['of numbered items', [['I1', 'I2', 'I3'], ['I2', 'I4'], ['I1']]],
  ['that start short', [['a'], ['a', 'b'], ['b', 'c']]],
])('keeps every line of baskets %s', async (_, rows) => {
  expect(await keysOf(join(',', rows))).toEqual(rows);
});

it('keeps a first basket that only looks like a title, and reads a no-break space as a space', async () => {
  expect(await keysOf('oat milk\n\ntea,oat milk\noat\u00a0milk\n')).toEqual([
    ['oat milk'],
    ['tea', 'oat milk'],
    ['oat milk'],
  ]);
});

it.each(['/', ';', '|'])('does not cut names at their commas when %s parts them', async (delimiter) => {
  const casts = [
    ['Rope (1948)', 'Dall, John', 'Granger, Farley'],
    ['Duel (1971)', 'Weaver, Dennis'],
    ['Sleuth (1972)', 'Caine, Michael', 'Olivier, Laurence'],
  ];
  expect(await keysOf(join(delimiter, casts), { label: '1' })).toEqual(casts.map((cast) => cast.slice(1)));
});

it('takes an id, a date and a label from the fields it is told', async () => {
  expect(
    await read('7,2020,Tea time,tea,jam\n8,NA,Nothing\n', { format: 'baskets', unit: '1', date: '2', label: '3' }),
  ).toEqual([
    { id: '7', date: '2020', label: 'Tea time', members: ['item:tea', 'item:jam'] },
    { id: '8', label: 'Nothing', members: [] },
  ]);
});

it.each([
  [
    'rows that could be a table',
    'ann,tea\nann,jam\nbob,tea\n',
    /line 1: .*could start baskets or a table.*--format baskets/,
  ],
  ['two likely delimiters', 'a,b;c\nd;e;f,g\nh,i,j,k;l;m;n\no\n', /both ";" and ","/],
  ['an unusual delimiter', 'a#b\nc#d#e\n', /--delimiter/],
  ['stray quotes that swallow lines', 'a,"b\nc,d\ne,12",f\ng\n', /line 1: a quote opens an item here/],
])('asks instead of guessing about %s', async (_, content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});
