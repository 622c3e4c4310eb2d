import { once } from 'node:events';
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished } from 'vitest';
import { SERVING, throughline } from '../../scripts/command.ts';
import { readSettings, unknownSettings } from '../../src/cli/settings.ts';
import { send, serve } from '../support/serve.ts';
import { onEmbedded, unit } from '../support/stores.ts';

const NAMES = '{ corpora { name } }';
const bearer = (token) => ({ headers: { authorization: `Bearer ${token}` } });
const order = (corpus, wait = 30) =>
  `mutation { ingest(corpus: "${corpus}", waitSeconds: ${wait}, units: [{ id: "1", items: [{ key: "private" }] }]) { id state } }`;
const get = (url, path, options) => fetch(new URL(path, url), options);

describe('settings', () => {
  it.each([
    { THROUGHLINE_TOKEN: 'hidden', THROUGHLINE_READ_TOKEN: 'hidden' },
    { THROUGHLINE_READ_TOKEN: 'hidden words' },
    { THROUGHLINE_LOG_LEVEL: 'hidden' },
    { THROUGHLINE_DRAIN_SECONDS: '9999999999' },
    ...[
      '*',
      'null',
      'hidden.example',
      'https://*.example',
      'https://a.example/hidden',
      'https://u:hidden@a.example',
    ].map((origin) => ({ THROUGHLINE_ALLOWED_ORIGINS: origin })),
  ])('refuses %j by name, without the value', (env) => {
    expect(() => readSettings(env)).toThrow(new RegExp(`^${Object.keys(env).at(-1)} must (?!.*hidden)`));
  });

  it('writes origins as browsers do', () => {
    const { allowedOrigins } = readSettings({ THROUGHLINE_ALLOWED_ORIGINS: 'https://A.example:443/, http://[::1]:81' });
    expect(allowedOrigins).toEqual(['https://a.example', 'http://[::1]:81']);
  });

  it('warns of a misspelt name', () => {
    expect(unknownSettings({ THROUGHLINE_TOKN: 'x', THROUGHLINE_REAL_DATA: 'x', THROUGHLINE_MAX_CELLS: '1' })).toEqual([
      'THROUGHLINE_TOKN is not a setting, and is ignored. Did you mean THROUGHLINE_TOKEN?',
    ]);
  });
});

onEmbedded('a server', (site) => {
  it.each([{ token: 'write', readToken: 'read' }, { readToken: 'read' }])(
    'lets a reader only read: %j',
    async (tokens) => {
      const { url, ask } = await serve(site.store, tokens);
      const corpus = site.name();
      const forbidden = { status: 403, errors: [{ extensions: { code: 'FORBIDDEN' } }] };
      const both = JSON.stringify({
        query: `query a ${NAMES} mutation b { cancelJob(id: "1") { id } }`,
        operationName: 'b',
      });
      expect((await ask(NAMES, bearer('read'))).status).toBe(200);
      expect(await ask(order(corpus), bearer('read'))).toMatchObject(forbidden);
      expect(await send(url, { body: both, ...bearer('read') })).toMatchObject(forbidden);
      for (const path of [`/corpora/${corpus}/files`, `/CORPORA/${corpus}/files/`])
        expect(await send(new URL(path, url), { body: 'a,b', ...bearer('read') })).toMatchObject(forbidden);
      expect(await site.head(corpus)).toBeUndefined();
      expect((await ask(NAMES)).status).toBe(401);
      expect((await ask(order(corpus), bearer('write'))).status).toBe(tokens.token ? 200 : 401);
      for (const path of ['/ready', '/metrics'])
        expect([(await get(url, path)).status, (await get(url, path, bearer('read'))).status]).toEqual([401, 200]);
    },
  );

  it('shares replies with listed origins only, which still need the token', async () => {
    const listed = 'https://app.example';
    const { url, ask } = await serve(site.store, { token: 'write', allowedOrigins: [listed] });
    const preflight = async (origin) => {
      const asked = { 'access-control-request-method': 'POST', 'access-control-request-headers': 'authorization' };
      const { status, headers } = await fetch(url, { method: 'OPTIONS', headers: { origin, ...asked } });
      return [status, headers.get('access-control-allow-origin'), headers.get('access-control-allow-headers')];
    };
    expect(await preflight(listed)).toEqual([204, listed, 'authorization']);
    expect(await preflight(`${listed}.other.example`)).toEqual([403, null, null]);
    const headers = { 'access-control-allow-origin': listed };
    expect(await ask(NAMES, { headers: { origin: listed } })).toMatchObject({ status: 401, headers });
    expect(await ask(NAMES, { headers: { origin: listed, ...bearer('write').headers } })).toMatchObject({
      status: 200,
      headers,
    });
  });

  it('is healthy but not ready while its store is down, and tells how far publishing lags', async () => {
    let heads = () => Promise.reject(new Error('private'));
    const { url } = await serve({ heads: () => heads() });
    const ready = await get(url, '/ready');
    expect([ready.status, await ready.json()]).toEqual([503, { status: 'store unavailable' }]);
    expect((await get(url, '/health')).status).toBe(200);
    expect(await (await get(url, '/metrics')).text()).toContain('\nthroughline_store_up 0\n');
    heads = async () => [{ corpus: 'a', version: 7, edgesVersion: 4 }];
    expect((await get(url, '/ready')).status).toBe(200);
    expect(await (await get(url, '/metrics')).text()).toContain('\nthroughline_publishing_lag_versions 3\n');
  });

  it('takes a long list of units whole, or says which is faulty', async () => {
    const { url } = await serve(site.store);
    const query = `mutation ($units: [UnitInput!]!) { ingest(corpus: "${site.name()}", units: $units) { added } }`;
    const ingest = (units) => send(url, { body: JSON.stringify({ query, variables: { units } }) });
    const units = Array.from({ length: 500 }, (_, id) => ({ id, date: '2020-03', items: [{ key: 'a' }] }));
    const faulty = await ingest([...units, { id: 'last' }]);
    expect([faulty.status, faulty.errors[0].message]).toEqual([400, expect.stringContaining('units[500]')]);
    expect((await ingest(units)).data.ingest.added).toBe(500);
    expect((await site.units(site.names.at(-1)))[0]).toMatchObject({ id: '0', date: '2020-03', members: ['item:a'] });
  });

  it("counts requests, errors and jobs, with none of users' text", async () => {
    const { url, ask } = await serve(site.store);
    await ask(order('private'));
    await ask('{ corpus(name: "private") { items(first: 99999) { totalCount } } }');
    await ask('{ private }');
    await get(url, '/private');
    const text = await (await get(url, '/metrics')).text();
    expect(text.split('\n')).toEqual(
      expect.arrayContaining([
        'throughline_request_duration_seconds_count{route="graphql",outcome="ok"} 1',
        'throughline_request_duration_seconds_count{route="graphql",outcome="refused"} 1',
        'throughline_request_duration_seconds_count{route="other",outcome="error"} 1',
        'throughline_errors_total{code="GRAPHQL_VALIDATION_FAILED"} 1',
        'throughline_jobs_total{state="DONE"} 1',
        'throughline_jobs_pending 0',
        expect.stringMatching(/^throughline_memory_used_bytes [1-9]/),
        expect.stringMatching(/^process_resident_memory_bytes /),
      ]),
    );
    expect(text).not.toContain('private');
  });
});

onEmbedded('the serve command', (site) => {
  async function started(env) {
    const server = throughline(['serve', '--port', '0'], { ...site.env, ...env });
    onTestFinished(() => server.child.kill('SIGKILL'));
    const [, url] = await server.said(SERVING);
    return { ...server, url, ask: (query, extras) => send(url, { body: JSON.stringify({ query }), ...extras }) };
  }

  /** A job that is accepted, and cannot end until it is let go, since this process holds the corpus's lease. */
  async function heldJob({ ask }) {
    const corpus = site.name();
    let letGo;
    let committed;
    await new Promise((holding) => {
      committed = site.store.commit(corpus, 'held', async function* () {
        await new Promise((resolve) => {
          letGo = resolve;
          holding();
        });
        yield [{ kind: 'unit', key: '0', value: unit('0', 'a') }];
      });
    });
    const release = () => Promise.all([letGo(), committed]);
    onTestFinished(release);
    return { corpus, release, id: (await ask(order(corpus, 0))).data.ingest.id };
  }

  it('logs JSON lines without tokens, queries or variables', async () => {
    const server = await started({ THROUGHLINE_TOKEN: 'private-token', THROUGHLINE_LOG_LEVEL: 'debug' });
    await server.ask(order(site.name()), bearer('private-token'));
    await server.ask(NAMES, bearer('private-guess'));
    await send(`${server.url}?private`, { body: '{"variables": {"private', ...bearer('private-token') });
    server.child.kill('SIGINT');
    const { status, stderr } = await server.ended;
    expect(status).toBe(0);
    expect(
      stderr
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toMatchObject([
      { msg: 'started', level: 'info' },
      { msg: 'job ended', state: 'DONE', added: 1 },
      { msg: 'request', level: 'debug', route: 'graphql', outcome: 'ok' },
      { msg: 'request', level: 'info', outcome: 'refused', codes: ['UNAUTHENTICATED'] },
      { msg: 'request', status: 400 },
      { msg: expect.stringMatching(/^stopping/) },
      { msg: 'stopped', signal: 'SIGINT' },
    ]);
    expect(stderr).not.toContain('private');
  });

  it('finishes its requests and jobs on SIGTERM, and takes no new job', async () => {
    const server = await started();
    const { corpus, id, release } = await heldJob(server);
    // "100 Continue" shows that the server has the request.
    const slow = request(server.url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', expect: '100-continue' },
    });
    await once(slow, 'continue');
    server.child.kill('SIGTERM');
    await server.said(/"requests":1,"jobs":1/);
    expect((await get(server.url, '/ready')).status).toBe(503);
    expect(await server.ask(order(corpus))).toMatchObject({ status: 503, headers: { 'retry-after': '1' } });
    await release();
    await server.said(/job ended/);
    const [reply] = await once(slow.end(JSON.stringify({ query: `{ job(id: "${id}") { state } }` })), 'response');
    expect(JSON.parse(Buffer.concat(await reply.toArray())).data.job.state).toBe('DONE');
    expect((await server.ended).status).toBe(0);
    expect(await site.units(corpus)).toHaveLength(2);
  });

  it('takes back a job that outlasts THROUGHLINE_DRAIN_SECONDS', async () => {
    const server = await started({ THROUGHLINE_DRAIN_SECONDS: '1' });
    const { id } = await heldJob(server);
    server.child.kill('SIGTERM');
    expect((await server.ended).status).toBe(0);
    expect((await site.store.jobs.get(id)).error).toContain('shut down first');
  });

  it('stops at once on a second signal', async () => {
    const server = await started();
    await heldJob(server);
    server.child.kill('SIGTERM');
    await server.said(/stopping/);
    // A signal straight after the first counts as the same one.
    while (server.child.kill('SIGINT')) await sleep(100);
    expect([server.child.signalCode, (await server.ended).stderr.includes('"stopped"')]).toEqual(['SIGINT', false]);
  });
});
