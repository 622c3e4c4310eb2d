import { once } from 'node:events';
import { request } from 'node:http';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { xlsxOf } from '../formats/source-files.ts';
import { send, serve } from '../support/serve.ts';
import { onBothStores, onEmbedded } from '../support/stores.ts';

const ORDERS =
  'Invoice,Day,Product,Price\n1,2020-01-02,Tea,2\n1,2020-01-02,Jam,3\n2,2020-01-03,Tea,2\n2,2020-01-03,Bun,1\n';
const FLAGS = 'unit=Invoice&items=Product';
const BYTES = { 'content-type': 'application/octet-stream' };

async function uploader(site, options) {
  const corpus = site.name();
  const server = await serve(site.store, options);
  const address = (query) => new URL(`/corpora/${corpus}/files?${query}`, server.url);
  const upload = (body, query, extras) => send(address(query), { body, headers: BYTES, ...extras });
  return { ...server, corpus, address, upload };
}

onBothStores('an upload', (site) => {
  it('is a job like any other, and the corpus remembers its flags', async () => {
    const { upload, ask, corpus } = await uploader(site);
    const { status, job } = await upload(gzipSync(ORDERS), `name=../../orders.csv.gz&${FLAGS}&where=Price>1`);
    expect(status).toBe(202);
    expect((await ask(`{ job(id: "${job.id}", waitSeconds: 60) { kind state added progress } }`)).data.job).toEqual({
      kind: 'upload',
      state: 'DONE',
      added: 2,
      progress: 1,
    });
    const workbook = await xlsxOf({ Orders: [ORDERS.split('\n')[0].split(','), [3, '2020-01-04', 'Tea', 5]] });
    expect(await upload(workbook, 'wait-seconds=60', { method: 'PUT' })).toMatchObject({
      status: 200,
      job: { added: 1 },
    });
    expect((await ask(`{ corpus(name: "${corpus}") { unitCount itemCount } }`)).data.corpus).toEqual({
      unitCount: 3,
      itemCount: 2,
    });
  });
});

onEmbedded('an upload', (site) => {
  it('shows how it would be read, or proposes flags that work', async () => {
    const { upload, corpus } = await uploader(site);
    const unclear = ORDERS.replace(/^.*/, 'Bon,Wann,Artikel,Preis').replaceAll(/2020-01-0/g, '');
    const { status, errors } = await upload(unclear, 'dry-run');
    expect(status).toBe(400);
    const { preview } = await upload(unclear, `name=o.csv&dry-run=true&${errors[0].extensions.proposals[0]}`);
    expect(preview).toMatchObject({ files: [{ name: 'o.csv' }], unitCount: 2, itemCount: 3, pairCount: 2 });
    expect(await site.head(corpus)).toBeUndefined();
  });

  it('names the line of a fault, and takes no path, form or unknown flag', async () => {
    const { upload, corpus, bugs } = await uploader(site, { limits: { uploadBytes: 500 } });
    const failed = await upload(`${ORDERS}3,"Tea\n`, `name=o.csv&wait-seconds=60&${FLAGS}`);
    expect(failed).toMatchObject({
      status: 422,
      job: { state: 'FAILED', error: expect.stringMatching(/^o.csv, line 6: /) },
    });
    const chunked = { headers: { ...BYTES, 'transfer-encoding': 'chunked' } };
    for (const [status, cause, ...args] of [
      [400, 'names a file', ORDERS, 'text=Product&stop-words=words.txt'],
      [400, "unknown option '--cypher'", ORDERS, 'cypher=RETURN 1'],
      [400, 'Did you mean --items', ORDERS, 'item=Product'],
      [400, 'A web form', ORDERS, FLAGS, { headers: { 'content-type': 'text/plain' } }],
      [400, 'not as a form', ORDERS, FLAGS, { headers: { 'content-type': 'multipart/form-data; boundary=x' } }],
      [403, 'other origins', ORDERS, FLAGS, { headers: { ...BYTES, origin: 'https://example.org' } }],
      [413, 'needs 600 bytes', 'x'.repeat(600), FLAGS],
      [413, 'more than the limit of 500', 'x'.repeat(600), FLAGS, chunked],
    ])
      expect(await upload(...args)).toMatchObject({ status, errors: [{ message: expect.stringContaining(cause) }] });
    expect([await site.head(corpus), bugs]).toEqual([undefined, []]);
  });

  it('vanishes if its client leaves halfway', async () => {
    const { address, upload, ask, corpus, bugs } = await uploader(site);
    const partial = request(address(FLAGS), {
      method: 'PUT',
      headers: { expect: '100-continue', 'content-length': 9999 },
    });
    await once(partial, 'continue');
    partial.write(ORDERS.replaceAll('Tea', 'Lost'), () => partial.destroy());
    await once(partial, 'error');
    expect((await upload(ORDERS, `wait-seconds=60&${FLAGS}`)).job).toMatchObject({ added: 2, version: 1 });
    expect([(await ask(`{ jobs(corpus: "${corpus}") { id } }`)).data.jobs.length, bugs]).toEqual([1, []]);
  });
});
