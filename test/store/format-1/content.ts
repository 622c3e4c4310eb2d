// What the fixtures beside this file hold. Everything is made up. Neither this nor they may ever change.
const FIRST_ORDER = {
  id: '1001',
  label: 'Café order',
  date: '2024-03-01',
  url: 'https://example.org/orders/1001',
  attributes: { channel: 'store' },
  members: ['sku:P11', 'sku:P01', 'sku:P12'],
  weights: [2, 0.5, 1],
};
const UNDATED_ORDER = { id: '1003', members: ['sku:P11-old', 'sku:P02', 'sku:BAG'] };

export const SHOP_FACTS = [
  { kind: 'file', digest: '0123456789abcdef', name: 'orders.csv', folder: '/shop', lastKeyedLine: 0 },
  { kind: 'type', name: 'sku' },
  { kind: 'flags', shape: 'order,day,sku', flags: { unit: 'order', items: ['sku'] }, version: 1 },
  { kind: 'source', item: 'sku:P11', label: 'Coffee' },
  { kind: 'alias', alias: 'sku:P11-old', item: 'sku:P11' },
  { kind: 'merge', alias: 'sku:P02', item: 'sku:P01' },
  { kind: 'merge', alias: 'sku:BAG' },
  { kind: 'item', item: 'sku:P01', label: 'Bread', categories: ['Food'], parents: ['aisle:Bakery'], places: ['F1.2'] },
];

/** The units of each version. The second replaces one and deletes one. */
export const SHOP_VERSIONS = [
  [
    FIRST_ORDER,
    { id: '1002', date: '2024', members: ['sku:P12'] },
    UNDATED_ORDER,
    { id: '1004', members: ['sku:P13'] },
  ],
  [FIRST_ORDER, { id: '1002', date: '2024-03', members: ['sku:P12', 'sku:P11'] }, UNDATED_ORDER],
];

export const PAIR_FACTS = [
  { kind: 'pair', a: 'item:Bread', b: 'item:Jam', count: 3 },
  { kind: 'count', item: 'item:Bread', count: 5 },
  { kind: 'count', item: 'item:Jam', count: 4 },
  { kind: 'total', count: 10 },
];
