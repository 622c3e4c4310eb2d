// Data that was written in format version 1 must open for ever. It is loaded here without the stores' own code.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { int } from 'neo4j-driver';
import { expect, it } from 'vitest';
import { factKey } from '../../src/corpus/fact.ts';
import { newJob } from '../../src/corpus/job.ts';
import { DEFAULT_LIMITS } from '../../src/corpus/limits.ts';
import { verify } from '../../src/engine/verify/verify.ts';
import { onEmbedded, onNeo4j, unit } from '../support/stores.ts';
import { PAIR_FACTS, SHOP_FACTS, SHOP_VERSIONS } from './format-1/content.ts';

const fixture = (name) => readFileSync(new URL(`format-1/${name}`, import.meta.url));
const byKey = (facts) => Object.fromEntries(facts.map((fact) => [factKey(fact), fact]));

async function expectWhole(site, shop, pairs) {
  const { store } = site;
  const judged = (corpus) => verify(store, corpus, { limits: DEFAULT_LIMITS });
  const head = await site.head(shop);
  expect(await site.units(shop, head)).toEqual(SHOP_VERSIONS[1]);
  expect(await site.units(shop, { ...head, version: 1 })).toEqual(SHOP_VERSIONS[0]);
  expect(await store.units(head, ['1002', '1004'])).toEqual([SHOP_VERSIONS[1][1], undefined]);
  expect(new Set((await store.changedSince(head, 1, 10)).map(({ key }) => key))).toEqual(new Set(['1002', '1004']));
  expect(byKey(await store.facts(head))).toEqual(byKey(SHOP_FACTS));
  expect(byKey(await store.facts(await site.head(pairs)))).toEqual(byKey(PAIR_FACTS));
  expect(await store.jobs.list(shop, 5)).toMatchObject([{ kind: 'ingest', state: 'DONE', version: 2, replaced: 1 }]);
  expect(await site.ask(shop, 'pair(a: "Coffee", b: "Bread") { count }')).toEqual({ pair: { count: 2 } });
  expect(await judged(shop)).toMatchObject({ differences: [], publishedFrom: undefined, units: 3, items: 3, pairs: 3 });
  expect(await judged(pairs)).toMatchObject({ differences: [], publishedFrom: undefined, units: 10, pairs: 1 });

  await site.commit(shop, [unit('1002', 'ab')]);
  expect(await judged(shop)).toMatchObject({ differences: [], version: 3, units: 3, items: 5 });
}

onEmbedded('format version 1', (site) => {
  mkdirSync(site.settings.dataFolder);
  writeFileSync(join(site.settings.dataFolder, 'throughline.mdb'), gunzipSync(fixture('throughline.mdb.gz')));

  it('is read whole, and can be added to', () => expectWhole(site, 'shop', 'pairs'));
});

onNeo4j('format version 1', (site) => {
  const typed = (properties) =>
    Object.fromEntries(Object.entries(properties).map(([name, x]) => [name, typeof x === 'number' ? int(x) : x]));

  it('is read whole, and can be added to', async () => {
    const [shop, pairs] = [site.name(), site.name()];
    const text = fixture('neo4j.json').toString();
    const job = JSON.parse(text).nodes.find(({ labels }) => labels.includes('ThroughlineJob')).properties;
    // Fresh names and times, since other tests' servers share the Neo4j and tidy up what is old.
    const { nodes, edges } = JSON.parse(
      text
        .replaceAll('SHOP', shop)
        .replaceAll('PAIRS', pairs)
        .replaceAll(job.id, newJob(shop, 'ingest').id)
        .replace(/(?<="committedAt": )\d+/g, Date.now()),
    );
    // Any write makes the indexes, which a database of that time had too.
    await site.store.drop(shop);
    const patterns = [
      ...nodes.map(({ labels }, i) => `(n${i}:${labels.join(':')} $p${i})`),
      ...edges.map(({ type, from, to }, i) => `(n${from})-[:${type} $p${nodes.length + i}]->(n${to})`),
    ];
    const parameters = [...nodes, ...edges].map(({ properties }, i) => [`p${i}`, typed(properties)]);
    await site.cypher(`CREATE ${patterns.join(', ')}`, Object.fromEntries(parameters));
    await expectWhole(site, shop, pairs);
  });
});
