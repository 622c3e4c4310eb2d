import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { onBothStores, onEmbedded, onNeo4j } from '../support/stores.ts';
import { expectSound, ingestArgs, kill, launch, orders, server, untilWriting } from './support/processes.ts';
import { boltProxy, hasPlainBolt } from './support/proxy.ts';

/** More moments, for a run by hand. */
const THOROUGH = Boolean(process.env.THOROUGH_FAULTS);

/** Each round's file replaces every unit, so a mix of two versions would show two salts. */
async function expectOldOrNew(site, corpus, salts) {
  const units = await site.units(corpus);
  const found = [...new Set(units.map(({ members }) => members.at(-1)))];
  expect(salts.map((salt) => [`item:salt${salt}`])).toContainEqual(found);
  const { version } = await expectSound(site, corpus);
  const done = (await site.store.jobs.list(corpus, 1000)).filter(({ state }) => state === 'DONE');
  expect(done).toHaveLength(version);
  return Number(found[0].replace('item:salt', ''));
}

async function expectRerunEqualsClean(site, corpus, path) {
  const clean = site.name();
  await site.ingest(clean, path, { unit: 'id', items: ['item'] });
  expect((await site.run(ingestArgs(corpus, path))).status).toBe(0);
  expect(await site.units(corpus)).toEqual(await site.units(clean));
  await expectSound(site, corpus);
}

onEmbedded('SIGKILL of an ingest', (site) => {
  it('leaves the old version or the new, from the first write to the last', async () => {
    const [corpus, size, moments] = [site.name(), 8000, THOROUGH ? 30 : 6];
    const first = launch(site, ingestArgs(corpus, orders(size)));
    await untilWriting(site, corpus, first);
    const began = Date.now();
    await first.ended;
    // Replacing units takes longer than adding them.
    const lasts = 1.5 * (Date.now() - began);
    let stored = 0;
    for (let salt = moments; salt > 0; salt--) {
      const job = launch(site, ingestArgs(corpus, orders(size, salt)));
      await untilWriting(site, corpus, job);
      await sleep((lasts * salt) / moments);
      await kill(job);
      stored = await expectOldOrNew(site, corpus, [stored, salt]);
    }
    expect(stored).not.toBe(1);
    await expectRerunEqualsClean(site, corpus, orders(size, 1));
  });
});

onNeo4j('SIGKILL of an ingest', (site) => {
  it.skipIf(!hasPlainBolt)('leaves the old version or the new, at one write after another', async () => {
    const [corpus, proxy] = [site.name(), await boltProxy()];
    await site.ingest(corpus, orders(200), { unit: 'id', items: ['item'] });
    const outcomes = new Set();
    for (let salt = 1, stored = 0; !outcomes.has('finished'); salt++) {
      const job = launch(site, ingestArgs(corpus, orders(200, salt)), proxy.env);
      let writes = THOROUGH ? salt : 3 * salt;
      proxy.onCommit = ({ sent, send }) => {
        if (!sent.includes('SET c.lock') || --writes !== 0) return false;
        job.child.kill('SIGKILL');
        return send();
      };
      const { status } = await job.ended;
      // Waits for the transaction that was on its way.
      await site.store.backend.updateRecord(corpus, (record) => record);
      stored = await expectOldOrNew(site, corpus, status === 0 ? [salt] : [stored, salt]);
      outcomes.add(status === null ? (stored === salt ? 'new' : 'old') : 'finished');
      expect([0, null]).toContain(status);
    }
    expect([...outcomes]).toEqual(['old', 'new', 'finished']);
    await expectRerunEqualsClean(site, corpus, orders(200, 1));
  });
});

onBothStores('SIGKILL of a server', (site) => {
  it('loses no order that was reported done, and leaves none running or half stored', async () => {
    const corpus = site.name();
    const reported = [];
    let next = 0;
    for (const delay of THOROUGH ? Array.from({ length: 15 }, (_, i) => 67 * i) : [0, 230, 520]) {
      const serving = await server(site);
      const place = async (wait) => {
        const id = `${next++}`;
        const job = await serving.order(corpus, id, ['all', `k${id % 9}`, `j${id % 4}`], `waitSeconds: ${wait}`);
        reported.push({ unit: id, ...job });
      };
      await place(30);
      const client = async (wait) => {
        for (;;) await Promise.all([place(wait), sleep(20)]);
      };
      const clients = Promise.allSettled([30, 30, 0].map(client));
      await sleep(delay);
      await kill(serving);
      await clients;
      await site.store.backend.updateRecord(corpus, (record) => record);

      const stored = new Set((await site.units(corpus)).map(({ id }) => id));
      const states = new Map((await site.store.jobs.list(corpus, 10_000)).map(({ id, state }) => [id, state]));
      for (const { unit, id, state } of reported) {
        expect([unit, states.get(id)]).toEqual([unit, stored.has(unit) ? 'DONE' : 'FAILED']);
        if (state === 'DONE') expect(stored).toContain(unit);
      }
      await expectSound(site, corpus, { units: stored.size });
    }
  });
});
