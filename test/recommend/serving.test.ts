import { beforeAll, expect, it } from 'vitest';
import { seededRandom } from '../../src/analysis/random.ts';
import { serve } from '../support/serve.ts';
import { onBothStores, onEmbedded, unit } from '../support/stores.ts';

const THEMES = ['abcde', 'fghij', 'klmno'];
const FIELDS = '{ method ready unknown nodes { item { key } because { key } } }';
const keys = ({ nodes }) => nodes.map(({ item }) => item.key).join('');

function orders(count) {
  const random = seededRandom(3);
  return Array.from({ length: count }, (_, i) =>
    unit(
      `${i}`,
      [...THEMES[i % 3], 'z'].filter(() => random() < 0.8),
    ),
  );
}

onBothStores('recommend', (site) => {
  const corpus = site.name();
  const ask = async (args) => (await site.ask(corpus, `recommend(${args}) ${FIELDS}`)).recommend;
  beforeAll(() => site.commit(corpus, [...orders(150), unit('mine', 'fg')]));

  it.each(['AUTO', 'COSINE', 'LLR', 'RP3BETA', 'EASE'])('waits for %s in a command, and says why', async (method) => {
    const found = await ask(
      `items: ["a", "b", "nothing"], method: ${method}, first: 3, filter: { except: ["z", "gone"] }`,
    );
    expect(found).toMatchObject({ ready: true, unknown: ['nothing'], ...(method !== 'AUTO' && { method }) });
    expect([...keys(found)].sort().join('')).toBe('cde');
    expect(['a', 'b']).toContain(found.nodes[0].because[0].key);
  });

  it('takes a stored unit, fills the list up, and gives popular items for an unknown basket', async () => {
    const found = await ask('unit: "mine", first: 99');
    expect([...keys(found)].sort().join('')).toBe('abcdehijklmnoz');
    expect(await ask('items: "nothing", first: 1')).toEqual({
      method: 'POPULAR',
      ready: true,
      unknown: ['nothing'],
      nodes: [{ item: { key: 'z' }, because: [] }],
    });
    await expect(ask('unit: "other"')).rejects.toThrow('There is no unit "other"');
    await expect(ask('unit: "mine", items: "a"')).rejects.toThrow('not both');
  });
});

onEmbedded('a served recommender', (site) => {
  it('has a stand-in until it is fitted, and its last model while a new version is', async () => {
    const corpus = site.name();
    await site.commit(corpus, orders(150));
    const { ask, bugs } = await serve(site.store);
    const recommend = async () =>
      (
        await ask(
          `{ corpus(name: "${corpus}") { recommend(items: "f", method: EASE, first: 3, filter: { except: ["z", "g"] }) ${FIELDS} } }`,
        )
      ).data.corpus.recommend;
    const whenReady = () => expect.poll(recommend, { timeout: 60_000 }).toMatchObject({ method: 'EASE', ready: true });
    expect(await recommend()).toMatchObject({ method: 'COSINE', ready: false, nodes: { length: 3 } });
    await whenReady();
    const fitted = await recommend();

    // The new item takes the first rank, so every other moves.
    await site.commit(corpus, [unit('new', ['0', 'a'])]);
    expect(await recommend()).toEqual({ ...fitted, ready: false });
    await whenReady();
    expect(bugs).toEqual([]);
  });

  it('is tested by `evaluate --recommender`', async () => {
    const corpus = site.name();
    await site.commit(corpus, orders(150));
    const methods = JSON.parse((await site.run(['evaluate', corpus, '--recommender', '--json'])).stdout);
    expect(Object.keys(methods)).toEqual(['AUTO', 'COSINE', 'LLR', 'RP3BETA', 'EASE', 'POPULAR']);
    expect(methods.AUTO.ndcg).toBeGreaterThan(1.3 * methods.POPULAR.ndcg);
    expect(await site.run(['evaluate', corpus])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Say what to test'),
    });
  });
});
