import { beforeAll, expect, it } from 'vitest';
import { onBothStores, unit } from '../support/stores.ts';

const near = (value) => expect.closeTo(value, 12);
const labels = (items) => items.map(({ label }) => label).join('');

onBothStores('the worked examples', (site) => {
  const [letters, shop] = [site.name(), site.name()];
  beforeAll(async () => {
    await site.commit(
      letters,
      ['AB', 'ABC', 'AD', 'BC'].map((keys, i) => unit(`${i + 1}`, keys)),
    );
    const baskets = [['beer', 'lottery'], ['beer', 'lottery'], ['beer'], ['lottery'], ['lottery'], [], [], [], [], []];
    await site.commit(
      shop,
      baskets.map((keys, i) => unit(`${i}`, keys)),
    );
  });

  it('counts the matrix of four units', async () => {
    const { slice } = await site.ask(letters, 'slice(items: ["A", "B", "C", "D"]) { matrix }');
    expect(slice.matrix).toEqual([
      [3, 2, 1, 1],
      [2, 3, 2, 0],
      [1, 2, 2, 0],
      [1, 0, 0, 1],
    ]);
  });

  it('measures A => B as a pair and as a rule, with the units behind it', async () => {
    const fields = '{ metrics { support confidence lift leverage } units { nodes { id } } }';
    const { pair, rule } = await site.ask(letters, `pair(a: "A", b: "B") ${fields} rule(lhs: "A", rhs: "B") ${fields}`);
    expect(pair.metrics).toEqual({ support: 1 / 2, confidence: 2 / 3, lift: 8 / 9, leverage: -1 / 16 });
    expect(pair.units.nodes).toEqual([{ id: '1' }, { id: '2' }]);
    expect(rule).toEqual(pair);
  });

  it('measures a rule with several items on a side', async () => {
    const { rule } = await site.ask(
      letters,
      'rule(lhs: ["A", "B"], rhs: "C") { metrics { count lhsCount rhsCount unitCount conviction } }',
    );
    expect(rule.metrics).toEqual({ count: 1, lhsCount: 2, rhsCount: 2, unitCount: 4, conviction: 1 });
  });

  it('finds the chain D-A-B', async () => {
    const { discover } = await site.ask(letters, 'discover(from: "D") { nodes { chains { items { label } } } }');
    expect(discover.nodes.map(({ chains }) => labels(chains[0].items))).toEqual(['DAB', 'DAC']);
  });

  it('measures beer and lottery tickets, counting the empty baskets', async () => {
    const { there, back } = await site.ask(
      shop,
      'there: pair(a: "beer", b: "lottery") { metrics { lift leverage confidence } } back: pair(a: "lottery", b: "beer") { metrics { confidence } }',
    );
    expect(there.metrics).toEqual({ lift: near(5 / 3), leverage: near(0.08), confidence: near(2 / 3) });
    expect(back.metrics.confidence).toBe(1 / 2);
  });

  it('drops Jones-Brown as a distance, and Smith-Jones as a count', async () => {
    const links = async (kind) => {
      const { data } = await site.execute(`{
        proximities(labels: ["Smith", "Jones", "Brown"], values: [[0, 2, 3], [2, 0, 5], [3, 5, 0]], kind: ${kind}) {
          pathfinder { nodes { label } links { source target } }
        }
      }`);
      const { nodes, links } = data.proximities.pathfinder;
      return links.map(({ source, target }) => `${nodes[source].label}-${nodes[target].label}`);
    };
    expect(await links('DISTANCE')).toEqual(['Smith-Jones', 'Smith-Brown']);
    expect(await links('SIMILARITY')).toEqual(['Smith-Brown', 'Jones-Brown']);
  });

  it("leads from a slice's Pathfinder links to their units", async () => {
    const { slice } = await site.ask(
      letters,
      'slice { map { pathfinder { directed nodes { degree item { label } } links { weight distance pair { a { label } b { label } units { totalCount } } } } } }',
    );
    const { directed, nodes, links } = slice.map.pathfinder;
    expect([directed, nodes.map(({ item, degree }) => item.label + degree)]).toEqual([false, ['A2', 'B2', 'C1', 'D1']]);
    expect(
      links.map(({ pair, weight, distance }) => [labels([pair.a, pair.b]), weight, distance, pair.units.totalCount]),
    ).toEqual([
      ['AB', 2, 0.5, 2],
      ['AD', 1, 1, 1],
      ['BC', 2, 0.5, 2],
    ]);
  });
});
