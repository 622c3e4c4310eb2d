import { expect, it } from 'vitest';
import { keysOf, read } from '../support/read.ts';
import { file } from '../support/scratch.ts';
import { onEmbedded } from '../support/stores.ts';

const ORDERS = `order,date,item,qty,code,land
1,2020-03-14,tea,2,007,France
1,2020-03-14,jam,4.0,7,France
C2,2020-03-31,milk,-1,4*,Spain
3,2020-04-01,salt,,8,
`;
const weighed = (cells, delimiter = ';') =>
  ['order;item;qty', ...cells.map((cell, i) => `1;i${i};"${cell}"`)].join('\n').replaceAll(';', delimiter);
const weight = 'qty';

it.each([
  [['qty>0'], 'tea jam'],
  [['qty = 4'], 'jam'],
  [['qty!=4'], 'tea milk salt'],
  [['qty<=2', 'qty>-0,5'], 'tea'],
  [['code=007'], 'tea'],
  [['code=7'], 'jam'],
  [['code="4*"'], 'milk'],
  [['code>7', 'code!=4*'], 'salt'],
  [['order!=C*'], 'tea jam salt'],
  [['1=C*'], 'milk'],
  [['land='], 'salt'],
  [['land!='], 'tea jam milk'],
  [['land<G'], 'tea jam'],
  [['date<=2020-03'], 'tea jam milk'],
  [['date>2020-03'], 'salt'],
  [['date=2020-03-31'], 'milk'],
])('keeps the rows where %j, and no unit that has none', async (where, expected) => {
  const units = await keysOf(ORDERS, { where });
  expect(units.flat().sort()).toEqual(expected.split(' ').sort());
  expect(units).not.toContainEqual([]);
});

it.each([
  [
    ['2,5', '1.234', '1.234,5', '1 234', '3 €', '15 %'],
    [2.5, 1234, 1234.5, 1234, 3, 0.15],
  ],
  [
    ['2.5', '1,234', '$1,234.50', "1'234", '1,23,456', '１０００'],
    [2.5, 1234, 1234.5, 1234, 123456, 1000],
  ],
])('reads the weights %j', async (cells, weights) => {
  expect((await read(weighed(cells), { weight }))[0].weights).toEqual(weights);
});

it('takes the decimal mark from --decimal, or from another file', async () => {
  const weights = async (contents, decimal) => (await read(contents, { weight, decimal }))[0].weights;
  expect(await weights(weighed(['1,234']), 'point')).toEqual([1234]);
  expect(await weights(weighed(['1,234']), 'comma')).toEqual([1.234]);
  expect(await weights(weighed(['1.234'], ','))).toEqual([1.234]);
  expect(await weights([weighed(['1,234']), weighed(['0,5'])])).toEqual([1.734]);
});

it('adds up weights alike in any order, and counts a row that two files share once', async () => {
  const files = [weighed(['0.1']), weighed(['0.2']), weighed(['0.2', '3'])];
  for (const contents of [files, files.toReversed()])
    expect((await read(contents, { weight }))[0].weights).toEqual([0.3, 3]);
});

it.each([
  [ORDERS, { weight }, /data.csv, line 4: the weight "-1" is negative.*--where 'qty>0'/],
  [weighed(['many']), { weight }, /line 2: the weight "many" is not a number.*--where 'qty>0'/],
  [weighed(['1e300']), { weight }, /too large/],
  [weighed(['1,234']), { weight }, /line 2: "1,234" could have a decimal mark.*--decimal point/],
  [weighed(['1.234']), { weight }, /line 2: "1.234" could have a decimal mark/],
  [ORDERS, { where: ['qty'] }, /is not a condition/],
  [ORDERS, { where: ['price>0'] }, /no column "price" for --where/],
  [ORDERS, { where: ['land>0'] }, /line 2: "France" is not a number/],
  [ORDERS, { where: ['qty>few'] }, /holds numbers, and "few" is not one/],
  [ORDERS, { where: ['qty=>1'] }, /write >=/],
  [ORDERS, { where: ['qty<1,000'] }, /could be 1000 or 1.000/],
  [ORDERS, { where: ['date>soon'] }, /holds dates/],
  [ORDERS, { where: ['order>C*'] }, /Only = and != take a \*/],
  [ORDERS, { where: ['item=*a'] }, /only at its end/],
  [ORDERS, { where: ['land=france'] }, /no unit has a row that meets --where "land=france"/],
  [ORDERS, { unit: 'order', items: ['item', 'code'], itemLabel: 'land' }, /--item-label needs one item/],
])('names the cause of fault %#', async (content, options, message) => {
  await expect(read(content, options)).rejects.toThrow(message);
});

onEmbedded('order lines', (site) => {
  it('give no item for a weight of 0, count a blank as 1, and say so', async () => {
    const corpus = site.name();
    const { warnings } = await site.ingest(corpus, file('order,item,qty\n1,a,\n1,b,2\n2,a,0\n'), { weight });
    expect(await site.units(corpus)).toEqual([
      { id: '1', members: ['item:a', 'item:b'], weights: [1, 2] },
      { id: '2', members: [] },
    ]);
    expect(warnings).toEqual([
      expect.stringContaining('1 row had a weight of 0'),
      expect.stringContaining('1 row had no weight'),
    ]);
  });

  it('label an item with its commonest spelling', async () => {
    const corpus = site.name();
    await site.ingest(corpus, file('order,sku,title\n1,A,tea?\n2,A,Tea\n3,A,Tea\n4,A,\n4,B,Jam\n'), {
      itemLabel: 'title',
    });
    expect(await site.ask(corpus, 'pair(a: "A", b: "B") { a { label } }')).toEqual({ pair: { a: { label: 'Tea' } } });
    expect((await site.units(corpus))[0].label).toBeUndefined();
  });

  it('keep their first attributes, and append weights once', async () => {
    const corpus = site.name();
    const options = { weight, attributes: ['__proto__', 'fee'], append: true };
    const header = 'order;item;qty;__proto__;fee\n';
    const { warnings } = await site.ingest(corpus, file(`${header}1;a;2;x;\n1;b;1;y;\n`, 'a.csv'), options);
    expect(warnings).toEqual([expect.stringContaining('differ in "__proto__"')]);
    const later = file(`${header}1;a;0,5;z;1,5\n`, 'b.csv');
    await site.ingest(corpus, later, options);
    expect(await site.ingest(corpus, later, options)).toMatchObject({ unchanged: 1, version: 2 });
    const [{ attributes, weights }] = await site.units(corpus);
    expect(Object.entries(attributes).sort()).toEqual([
      ['__proto__', 'x'],
      ['fee', '1.5'],
    ]);
    expect(weights).toEqual([2.5, 1]);
  });

  it('show their roles and skipped rows in a dry run', async () => {
    const flags = '--weight qty --attributes land --where qty>0 --where order!=C* --dry-run'.split(' ');
    const { stdout } = await site.run(['ingest', 'dry', file(ORDERS), ...flags]);
    expect(stdout).toMatch(/weight from "qty".*attributes from "land", rows where "qty>0" and "order!=C\*"/);
    expect(stdout).toContain('"1" 2020-03-14 land="France": "tea" x2, "jam" x4');
    expect(stdout).toContain('(2 rows skipped by --where)');
  });
});
