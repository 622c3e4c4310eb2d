import fc from 'fast-check';
import { expect, it } from 'vitest';
import { withLease } from '../../src/store/lease.ts';
import { VersionedStore } from '../../src/store/versioned-store.ts';
import { changeOf, onBothStores, unit } from '../support/stores.ts';

const fact = { kind: 'fact', key: 'type:a', value: { kind: 'type', name: 'a' } };

onBothStores('the store contract', (site) => {
  it('returns units and facts as they were given, whatever their text', async () => {
    const corpus = site.name();
    const units = [
      unit('\u0000\u0001', 'ab'),
      unit("'}) DETACH DELETE n //", ['$x`"\\', '日本語 👨‍🔧'], {
        label: '<b>\n"',
        date: '1985-03',
        weights: [2, 0.5],
        attributes: Object.fromEntries([
          ['__proto__', 'x'],
          ['constructor', '"'],
          ['Land', 'Österreich'],
        ]),
      }),
      unit('007', ''),
      unit('7', 'ba'),
      unit('é'.repeat(500), 'a'),
    ];
    const head = await site.store.commit(corpus, 'job', async function* () {
      yield units.map(changeOf);
      yield [fact];
    });
    expect(head).toMatchObject({ corpus, version: 1 });
    expect(await site.units(corpus)).toEqual(units);
    expect(await site.store.units(head, ['7', 'nobody', '007', 'x'.repeat(20_000)])).toEqual([
      units[3],
      undefined,
      units[2],
      undefined,
    ]);
    expect(await site.store.facts(head)).toEqual([fact.value]);
  });

  it('keeps corpora apart, even where one name starts another', async () => {
    const short = site.name();
    const long = `${short}x`;
    site.names.push(long);
    await site.commit(short, [unit('1', 'a')]);
    await site.commit(long, [unit('1', 'b')]);
    expect(await site.units(short)).toEqual([unit('1', 'a')]);
    await site.store.drop(short);
    expect(await site.units(long)).toEqual([unit('1', 'b')]);
  });

  it('shows each version as it was through any sequence of changes', async () => {
    const aChange = fc.record({
      id: fc.constantFrom('1', '2', '3', '4'),
      keys: fc.option(fc.subarray(['a', 'b', 'c']), { freq: 3 }),
    });
    const aJob = fc.uniqueArray(aChange, { selector: ({ id }) => id, minLength: 1 });
    const property = fc.asyncProperty(fc.array(aJob, { minLength: 2, maxLength: 5 }), async (jobs) => {
      const corpus = site.name();
      const model = new Map();
      const versions = [];
      for (const job of jobs) {
        const units = job.map(({ id, keys }) => (keys ? unit(id, keys) : { id }));
        for (const changed of units) model.set(changed.id, changed.members ? changed : undefined);
        versions.push([await site.commit(corpus, units), ['1', '2', '3', '4'].map((id) => model.get(id))]);
      }
      for (const [head, expected] of versions) {
        expect(await site.store.units(head, ['1', '2', '3', '4'])).toEqual(expected);
        expect(await site.units(corpus, head)).toEqual(expected.filter(Boolean));
      }
    });
    await fc.assert(property, { numRuns: 8 });
  });

  it('shows nothing of a job until it is done, and nothing of one that fails', async () => {
    const corpus = site.name();
    const before = [unit('1', 'ab'), unit('2', 'bc')];
    const head = await site.commit(corpus, before);
    const failing = site.store.commit(corpus, 'failing', async function* () {
      yield [...[unit('1', 'x'), { id: '2' }, unit('3', 'y')].map(changeOf), fact];
      expect(await site.units(corpus)).toEqual(before);
      throw new Error('the file ended early');
    });
    await expect(failing).rejects.toThrow('the file ended early');
    expect(await site.head(corpus)).toEqual(head);

    const next = await site.commit(corpus, [unit('4', 'd')]);
    expect(await site.units(corpus)).toEqual([...before, unit('4', 'd')]);
    expect(await site.store.facts(next)).toEqual([]);
  });

  it('leaves no corpus behind when its first job fails', async () => {
    const corpus = site.name();
    const failing = site.store.commit(corpus, 'failing', async function* () {
      yield [changeOf(unit('1', 'x'))];
      throw new Error('no');
    });
    await expect(failing).rejects.toThrow('no');
    expect(await site.head(corpus)).toBeUndefined();
    await site.commit(corpus, [unit('2', 'y')]);
    expect(await site.units(corpus)).toEqual([unit('2', 'y')]);
  });

  it('keeps the version when a job changes nothing or is sent again', async () => {
    const corpus = site.name();
    const job = () =>
      site.store.commit(corpus, 'same', async function* () {
        yield [changeOf(unit('1', 'a'))];
      });
    expect([await job(), await job(), await site.commit(corpus, [])].map(({ version }) => version)).toEqual([1, 1, 1]);
  });

  it('runs jobs that come at once in some order, each on the version before it', async () => {
    const corpus = site.name();
    const increment = (id) =>
      site.store.commit(corpus, id, async function* (base) {
        const [counter] = await site.store.units(base, ['counter']);
        yield [changeOf(unit('counter', 'a', { label: `${counter?.label ?? ''}+` }))];
      });
    const heads = await Promise.all(['a', 'b', 'c', 'd'].map(increment));
    expect(heads.map(({ version }) => version).sort()).toEqual([1, 2, 3, 4]);
    expect((await site.units(corpus))[0].label).toBe('++++');
  });

  it('gives a lease to one holder at a time, though its record is deleted with each release', async () => {
    const [corpus, { backend }] = [site.name(), site.store];
    const holder = async () => {
      for (let turn = 0; turn < 15; turn++)
        await withLease(backend, { corpus, name: corpus }, async ({ id }) =>
          expect((await backend.record(corpus))?.leaseId).toBe(id),
        );
    };
    await Promise.all(Array.from({ length: 4 }, holder));
  });

  it('does not let a writer whose lease was taken over write or commit', async () => {
    for (const writesAgain of [true, false]) {
      const corpus = site.name();
      await site.commit(corpus, [unit('1', 'a')]);
      const stalled = site.store.commit(corpus, 'stalled', async function* () {
        yield [changeOf(unit('1', 'stale'))];
        await site.store.backend.updateRecord(corpus, (record) => ({ ...record, leaseUntil: 0 }));
        await site.commit(corpus, [unit('2', 'b')]);
        if (writesAgain) yield [changeOf(unit('2', 'stale'))];
      });
      await expect(stalled).rejects.toThrow('Another writer took over');
      expect(await site.units(corpus)).toEqual([unit('1', 'a'), unit('2', 'b')]);
    }
  });

  it('purges replaced revisions, and then refuses their version instead of showing part of it', async () => {
    const corpus = site.name();
    const eager = await site.open({ keepMs: 0 });
    const first = await site.commit(corpus, [unit('1', 'a'), unit('2', 'b'), unit('3', 'c')], eager);
    const second = await site.commit(corpus, [unit('1', 'x'), { id: '2' }], eager);
    await eager.publish?.(corpus, async () => {});
    await site.commit(corpus, [unit('3', 'y')], eager);
    await eager.close();

    await expect(site.store.units(first, ['1'])).rejects.toThrow('no longer stored');
    expect(await site.store.backend.units(first, ['1', '2', '3'])).toEqual([undefined, undefined, unit('3', 'c')]);
    expect(await site.units(corpus, second)).toEqual([unit('1', 'x'), unit('3', 'c')]);
  });

  it('starts afresh after a drop, and refuses the old heads', async () => {
    const corpus = site.name();
    const old = await site.commit(corpus, [unit('1', 'a')]);
    await site.store.drop(corpus);
    expect(await site.head(corpus)).toBeUndefined();
    expect(await site.commit(corpus, [unit('2', 'b')])).toMatchObject({ version: 1 });
    expect(await site.units(corpus)).toEqual([unit('2', 'b')]);
    await expect(site.store.units(old, ['1'])).rejects.toThrow('no longer stored');
  });

  it('records format version 1', async () => {
    const corpus = site.name();
    await site.commit(corpus, [unit('1', 'a')]);
    expect(await site.store.backend.record(corpus)).toMatchObject({ format: 1 });
  });

  it('holds the old version or the new one whichever call to the database fails', async () => {
    const { backend } = site.store;
    const [before, after] = [
      [unit('1', 'a'), unit('2', 'b')],
      [unit('1', 'x'), unit('3', 'y')],
    ];
    for (let failAt = 1; ; failAt++) {
      const corpus = site.name();
      await site.commit(corpus, before);
      let calls = 0;
      // The call takes effect, and then its reply is lost.
      const flaky = new Proxy(backend, {
        get: (target, name) =>
          typeof target[name] !== 'function'
            ? target[name]
            : async (...args) => {
                const result = await target[name](...args);
                if (++calls === failAt) throw new Error('connection lost');
                return result;
              },
      });
      const job = (store) =>
        store.commit(corpus, 'job', async function* () {
          yield [after[0], { id: '2' }].map(changeOf);
          yield [changeOf(after[1])];
        });
      const done = await job(new VersionedStore(flaky)).catch(() => undefined);
      expect(await site.units(corpus)).toEqual(done ? after : before);

      await backend.updateRecord(corpus, (record) => ({ ...record, leaseUntil: 0 }));
      expect(await job(site.store)).toMatchObject({ version: 2 });
      expect(await site.units(corpus)).toEqual(after);
      if (calls < failAt) break;
    }
  });
});
