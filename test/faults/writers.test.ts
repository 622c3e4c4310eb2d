import { expect, it } from 'vitest';
import { onBothStores, unit } from '../support/stores.ts';
import { expectSound, holdUp, ingestArgs, launch, orders, SOON, server } from './support/processes.ts';

onBothStores('several processes', (site) => {
  it('ingest one after the other, while a reader sees one version in each reply', async () => {
    const corpus = site.name();
    await site.ingest(corpus, orders(1000), { unit: 'id', items: ['item'] });
    const release = await holdUp(site, corpus);
    const writers = [1, 2].map((salt) => launch(site, ingestArgs(corpus, orders(1000, salt))));
    const serving = await server(site);
    await Promise.all(writers.map(({ said }) => said(/Waiting for another job/)));

    const salts = new Map();
    const look = async () => {
      const fields = 'version items(search: "salt") { nodes { key count } } unit(id: "999") { items { key } }';
      const { version, items, unit } = (await serving.read(corpus, fields)).data.corpus;
      expect(items.nodes).toEqual([{ key: unit.items.at(-1).key, count: 1000 }]);
      expect(items.nodes[0].key).toBe(salts.get(version) ?? items.nodes[0].key);
      salts.set(version, items.nodes[0].key);
      return version;
    };
    await look();
    await release();
    for (const deadline = Date.now() + SOON.timeout; (await look()) < 3; ) expect(Date.now()).toBeLessThan(deadline);

    const endings = await Promise.all(writers.map(({ ended }) => ended));
    expect(endings.filter(({ status }) => status !== 0)).toEqual([]);
    const versions = endings.map(({ stdout }) => Number(/is at version (\d)/.exec(stdout)?.[1]));
    expect(versions.toSorted()).toEqual([2, 3]);
    expect(salts.get(3)).toBe(`salt${versions.indexOf(3) + 1}`);
    await expectSound(site, corpus, { version: 3, units: 1000 });
  });

  it("serve the same answers, read each other's writes with `minVersion`, and refuse old cursors", async () => {
    const corpus = site.name();
    // A routing address makes the driver fetch a routing table, as it does on a cluster.
    const { NEO4J_URI: uri } = site.env;
    const routed = /^bolt:\/\/127\.0\.0\.1:/.test(uri) ? { NEO4J_URI: uri.replace('bolt', 'neo4j') } : {};
    const servers = await Promise.all([server(site), server(site, routed)]);
    const fields = 'version unitCount pairCount items(first: 1) { nodes { key count } pageInfo { endCursor } }';
    const cursors = [];
    for (let id = 0; id < 6; id++) {
      const [writer, reader] = id % 2 ? servers : servers.toReversed();
      const { version } = await writer.order(corpus, id, ['all', `k${id}`]);
      const { data } = await reader.read(corpus, fields, `minVersion: ${version}`);
      expect(data.corpus).toMatchObject({ version: id + 1, unitCount: id + 1 });
      expect((await writer.read(corpus, fields)).data).toEqual(data);
      cursors.push(data.corpus.items.pageInfo.endCursor);
    }
    for (const { read } of servers) {
      const page = (cursor) => read(corpus, `items(first: 1, after: "${cursor}") { nodes { key } }`);
      expect((await page(cursors[5])).data.corpus.items.nodes).toEqual([{ key: 'k0' }]);
      expect((await page(cursors[4])).errors[0].extensions.code).toBe('STALE_CURSOR');
    }

    const appends = [...'abcdefghij'].map((key, i) => servers[i % 2].order(corpus, 'shared', key, 'append: true'));
    expect(new Set((await Promise.all(appends)).map(({ state }) => state))).toEqual(new Set(['DONE']));
    expect((await site.units(corpus)).at(-1).members.sort()).toEqual(unit('shared', 'abcdefghij').members);
    await expectSound(site, corpus, { units: 7 });
  });
});
