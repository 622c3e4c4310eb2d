import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, it } from 'vitest';
import { onBothStores, onEmbedded, unit } from '../support/stores.ts';
import { expectSound, orderRows, server, untilWriting } from './support/processes.ts';

const FAULTY = { NODE_OPTIONS: `--import=${new URL('support/thread-faults.mjs', import.meta.url)}` };

function endThreads({ child, said }, how) {
  child.stdin.write(`${how}\n`);
  return said(new RegExp(`Threads ended by ${how}: [1-9]`));
}

onEmbedded('analysis workers', (site) => {
  const corpus = site.name();
  const threads = availableParallelism();
  const slow = (size) => `slice(size: ${size}) { map(profile: PEARSON) { pathfinder { directed } } }`;
  const UNLIMITED = { ...FAULTY, THROUGHLINE_MAX_STEPS: `${10 ** 13}` };
  beforeAll(() => {
    const keys = (id) => new Set(Array.from({ length: 60 }, (_, i) => (id * 7 + i * i * (1 + (id % 5))) % 4000));
    return site.commit(
      corpus,
      Array.from({ length: 3000 }, (_, id) => unit(`${id}`, keys(id))),
    );
  });

  /** Keeps every thread busy for many seconds, and puts one more request in the queue. */
  async function saturated(signal) {
    const serving = await server(site, UNLIMITED);
    const long = Array.from({ length: threads }, (_, i) =>
      serving.ask(`{ corpus(name: "${corpus}") { ${slow(3000 + i)} } }`, { signal }).catch((error) => error),
    );
    await serving.said(new RegExp(`(A thread began[^]*?){${threads}}`));
    await sleep(1500);
    const queued = serving.read(corpus, 'pairCount');
    await sleep(200);
    return { serving, long, queued };
  }

  it('that die fail only the requests that they were working on', async () => {
    const { serving, long, queued } = await saturated();
    await endThreads(serving, 'terminate');
    const replies = await Promise.all([...long, queued]);
    const failed = replies.filter(({ errors }) => errors);
    expect(failed.length).toBeGreaterThan(0);
    expect(failed.length).toBeLessThanOrEqual(threads);
    expect((await serving.read(corpus, 'pairCount')).data).toEqual({ corpus: await site.ask(corpus, 'pairCount') });
  });

  it('stop within a second when their clients leave, and make way for a request that waited', async () => {
    const leaving = new AbortController();
    const { serving, queued } = await saturated(leaving.signal);
    const left = Date.now();
    leaving.abort();
    await serving.said(/A thread ended/);
    expect(Date.now() - left).toBeLessThan(1000);
    expect((await queued).data.corpus.pairCount).toBeGreaterThan(0);
  });
});

onBothStores('a writer thread that dies', (site) => {
  it('fails its job, and the next neither fails nor waits for its lease', async () => {
    const corpus = site.name();
    const serving = await server(site, FAULTY);
    await site.commit(corpus, [unit('first', 'ab')]);
    const url = new URL(`/corpora/${corpus}/files?name=a.csv&unit=id&items=item`, serving.url);
    const { job } = await (await fetch(url, { method: 'PUT', body: orderRows(40_000) })).json();
    await untilWriting(site, corpus, serving);
    await endThreads(serving, 'terminate');
    expect(await serving.job(job.id)).toMatchObject({ state: 'FAILED', error: expect.stringContaining('thread') });
    // A lease lasts 30 s.
    expect(await serving.order(corpus, 'x', 'bc', 'waitSeconds: 20')).toMatchObject({ state: 'DONE', version: 2 });

    await endThreads(serving, 'throw');
    expect(await serving.order(corpus, 'y', 'cd', 'waitSeconds: 20')).toMatchObject({ state: 'DONE', version: 3 });
    await expectSound(site, corpus, { version: 3, units: 3 });
  });
});
