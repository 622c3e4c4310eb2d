import { statSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { MAIN, start } from '../../scripts/command.ts';
import { file } from '../support/scratch.ts';
import { onBothStores, onEmbedded, unit } from '../support/stores.ts';
import {
  clientOf,
  expectSound,
  holdUp,
  ingestArgs,
  kill,
  launch,
  orderRows,
  orders,
  SOON,
  server,
  untilWriting,
} from './support/processes.ts';

async function seeded(site) {
  const corpus = site.name();
  await site.commit(corpus, [unit('0', 'ab')]);
  return corpus;
}

async function expectNothingChanged(site, corpus, job) {
  expect(await site.store.jobs.list(corpus, 1)).toMatchObject([job]);
  await expectSound(site, corpus, { version: 1, units: 1 });
  expect((await site.run(ingestArgs(corpus, orders(10)))).status).toBe(0);
  await expectSound(site, corpus, { version: 2, units: 10 });
}

const CANCELLED = { state: 'CANCELLED', error: expect.stringContaining('cancelled, and nothing was changed') };

onBothStores('a job that is stopped', (site) => {
  it('by Ctrl-C takes back what it wrote', async () => {
    const corpus = await seeded(site);
    const job = launch(site, ingestArgs(corpus, orders(30_000)));
    const written = async () => (await site.store.backend.units({ corpus, version: 2 }, ['1']))[0];
    await untilWriting(site, corpus, job);
    await expect.poll(written, SOON).toBeDefined();
    job.child.kill('SIGINT');
    expect(await job.ended).toMatchObject({ status: 1, stderr: expect.stringContaining('was cancelled') });
    expect(await written()).toBeUndefined();
    await expectNothingChanged(site, corpus, CANCELLED);
  });

  it('by `cancelJob` on a server ends its command, while a job whose client left goes on', async () => {
    const corpus = await seeded(site);
    const release = await holdUp(site, corpus);
    const job = launch(site, ingestArgs(corpus, orders(10)));
    const serving = await server(site);
    const jobs = () => site.store.jobs.list(corpus, 5);
    await expect.poll(jobs, SOON).toHaveLength(1);
    await serving.cancel((await jobs())[0].id);
    expect(await job.ended).toMatchObject({ status: 1, stderr: expect.stringContaining('was cancelled') });
    expect(await jobs()).toMatchObject([CANCELLED]);

    const leaving = new AbortController();
    const order = serving.order(corpus, '1', 'bc', '', { signal: leaving.signal });
    await expect.poll(jobs, SOON).toHaveLength(2);
    leaving.abort();
    await expect(order).rejects.toThrow('aborted');
    await release();
    expect(await serving.job((await jobs())[0].id)).toMatchObject({ state: 'DONE', version: 2 });
    await expectSound(site, corpus, { version: 2, units: 2 });
  });

  it('by a file that is cut off names the cause', async () => {
    const corpus = await seeded(site);
    const whole = gzipSync(orderRows(5000));
    const { status, stderr } = await site.run(ingestArgs(corpus, file(whole.subarray(0, -200), 'cut.csv.gz')));
    expect([status, stderr]).toEqual([1, expect.stringContaining('the gzip data is cut off')]);
    await expectNothingChanged(site, corpus, { state: 'FAILED', error: expect.stringContaining('cut off') });
  });
});

onEmbedded('a job that is stopped', (site) => {
  const DISK_FULL = /the disk is full/;

  /** No file may grow much beyond the store's present size. */
  function cramped(args) {
    const kilobytes = Math.ceil(statSync(join(site.settings.dataFolder, 'throughline.mdb')).size / 1024) + 200;
    const script = `ulimit -f ${kilobytes} && exec "$@"`;
    const running = start('bash', ['-c', script, 'bash', process.execPath, MAIN, ...args], site.env);
    onTestFinished(() => kill(running));
    return running;
  }

  it('by a full disk names the cause', async () => {
    const corpus = await seeded(site);
    const { status, stderr } = await cramped(ingestArgs(corpus, orders(60_000))).ended;
    expect([status, stderr]).toEqual([1, expect.stringMatching(DISK_FULL)]);
    await expectNothingChanged(site, corpus, { state: 'FAILED' });
  });

  it('by a full disk leaves its server answering', async () => {
    const corpus = await seeded(site);
    const serving = await clientOf(cramped(['serve', '--port', '0']));
    const units = Array.from({ length: 10_000 }, (_, id) => ({ id, label: 'x'.repeat(500), items: [{ key: 'a' }] }));
    const query = `mutation ($units: [UnitInput!]!) { job: ingest(corpus: "${corpus}", units: $units) { state error } }`;
    const { job } = (await serving.ask('', { body: JSON.stringify({ query, variables: { units } }) })).data;
    expect(job).toMatchObject({ state: 'FAILED', error: expect.stringMatching(DISK_FULL) });
    expect((await serving.read(corpus, 'version unitCount')).data.corpus).toEqual({ version: 1, unitCount: 1 });
    await kill(serving);
    await expectNothingChanged(site, corpus, { state: 'FAILED' });
  });

  it('by a client that leaves halfway through its upload never begins', async () => {
    const corpus = await seeded(site);
    const serving = await server(site);
    const url = new URL(`/corpora/${corpus}/files?name=a.csv&unit=id&items=item`, serving.url);
    const upload = request(url, { method: 'PUT', headers: { expect: '100-continue' } }).on('error', () => {});
    await new Promise((resolve) => upload.once('continue', () => upload.write(orderRows(5000), resolve)));
    upload.destroy();
    expect(await serving.order(corpus, '1', 'bc')).toMatchObject({ state: 'DONE', version: 2 });
    serving.child.kill('SIGTERM');
    expect(await serving.ended).toMatchObject({ status: 0, stderr: expect.not.stringContaining('Internal error') });
    expect(await site.store.jobs.list(corpus, 5)).toHaveLength(1);
    await expectSound(site, corpus, { version: 2, units: 2 });
  });
});
