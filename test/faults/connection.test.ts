import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { onNeo4j, unit } from '../support/stores.ts';
import { expectSound, ingestArgs, launch, orders, server } from './support/processes.ts';
import { boltProxy, hasPlainBolt, movesHead } from './support/proxy.ts';

const later = (ms, work) => void sleep(ms).then(work);

onNeo4j('a connection', (site) => {
  describe.skipIf(!hasPlainBolt)('that is cut', () => {
    it.each([
      ['before the commit arrives', ({ abandon }) => abandon()],
      ['before its reply', ({ send }) => send()],
      [
        'while the commit is on its way, for longer than a transaction is retried',
        ({ send }, proxy) => {
          proxy.down();
          later(4000, proxy.up);
          later(5500, send);
        },
      ],
    ])('%s advances the version once, and the job says so', async (_, fault) => {
      const [corpus, proxy] = [site.name(), await boltProxy()];
      await site.commit(corpus, [unit('0', ['salt1'])]);
      let cuts = 0;
      proxy.onCommit = (commit) => {
        if (!movesHead(commit.sent, corpus) || cuts++ > 0) return false;
        commit.cut();
        fault(commit, proxy);
        return true;
      };
      const ending = await launch(site, [...ingestArgs(corpus, orders(20, 1)), '--append'], proxy.env).ended;
      await expectSound(site, corpus, { version: 2, units: 20 });
      expect(ending).toMatchObject({ status: 0, stdout: expect.stringContaining('is at version 2') });
      expect(cuts).toBeGreaterThan(0);
      // Appending twice would give it a weight of 3.
      expect((await site.units(corpus))[0].weights).toEqual([2, 1, 1, 1]);
      expect(await site.store.jobs.list(corpus, 5)).toMatchObject([{ state: 'DONE', version: 2 }]);
    });

    it('after revisions or edges were written doubles none of them', async () => {
      const [corpus, proxy] = [site.name(), await boltProxy()];
      await site.commit(corpus, [unit('0', 'xy')]);
      const waiting = ['CREATE (r:ThroughlineRevision', 'CREATE (u)-[:CONTAINS]', 'CREATE (a)-[:CO_OCCURS'];
      proxy.onCommit = ({ sent, cut, send }) => {
        if (waiting.length === 0 || !sent.includes(waiting[0])) return false;
        waiting.shift();
        cut();
        return send();
      };
      expect((await launch(site, ingestArgs(corpus, orders(20, 1)), proxy.env).ended).status).toBe(0);
      await expectSound(site, corpus, { version: 2, units: 20 });
    });

    it('and refused leaves analyses going, fails reads and jobs plainly, and is taken up again', async () => {
      const [corpus, proxy] = [site.name(), await boltProxy()];
      await site.commit(corpus, [unit('1', 'ab', { label: 'first' }), unit('2', 'bc')]);
      const serving = await server(site, proxy.env);
      const analysis = () => serving.read(corpus, 'version discover(from: "a") { nodes { item { key } } }');
      const { data } = await analysis();
      expect(data.corpus.discover.nodes).toEqual([{ item: { key: 'c' } }]);

      proxy.down();
      const refused = serving.order(corpus, '3', 'cd');
      const began = Date.now();
      const { errors } = await serving.read(corpus, 'unit(id: "1") { label }');
      expect(Date.now() - began).toBeLessThan(5000);
      expect(errors[0]).toMatchObject({
        message: expect.stringContaining('Cannot reach Neo4j'),
        extensions: { code: 'STORE_UNAVAILABLE' },
      });
      expect((await analysis()).data).toEqual(data);
      expect(await refused).toMatchObject({ state: 'FAILED', error: expect.stringContaining('Cannot reach Neo4j') });

      await proxy.up();
      expect(await serving.order(corpus, '3', 'cd')).toMatchObject({ state: 'DONE', version: 2 });
      expect((await serving.read(corpus, 'unit(id: "1") { label }')).data.corpus.unit).toEqual({ label: 'first' });
      await expectSound(site, corpus, { version: 2, units: 3 });
    });
  });
});
