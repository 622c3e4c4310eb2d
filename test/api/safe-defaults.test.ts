import { getIntrospectionQuery } from 'graphql';
import { expect, it } from 'vitest';
import { send, serve } from '../support/serve.ts';
import { onEmbedded } from '../support/stores.ts';

const NAMES = '{ corpora { name } }';

onEmbedded('the server', (site) => {
  it('answers its own origin under any loopback name, with no CORS headers', async () => {
    const { ask } = await serve(site.store);
    for (const host of ['localhost:4000', '127.0.0.1', '[::1]:80']) {
      const { data, headers } = await ask(NAMES, { headers: { host, origin: `http://${host}` } });
      expect(data).toEqual({ corpora: [] });
      expect(Object.keys(headers).filter((name) => /^access-control|powered-by/.test(name))).toEqual([]);
      expect(headers['content-security-policy']).toContain("default-src 'none'");
    }
  });

  it.each([
    { host: 'rebound.example' },
    { host: '127.0.0.1.example:4000' },
    { origin: 'https://other.example' },
    { origin: 'http://localhost:1' },
    { origin: 'null' },
  ])('refuses a request with %j', async (headers) => {
    const { status, data } = await (await serve(site.store)).ask(NAMES, { headers });
    expect([status, data]).toEqual([403, undefined]);
  });

  it('refuses a request that a form on another page could send', async () => {
    const { url } = await serve(site.store);
    const { text } = await send(`${url}?query=${encodeURIComponent(NAMES)}`, {
      method: 'GET',
      headers: { 'content-type': 'text/plain' },
    });
    expect(text).toContain('CSRF');
  });

  it('does not listen beyond the loopback address without a token', async () => {
    await expect(serve(site.store, { host: '0.0.0.0' })).rejects.toThrow('Set THROUGHLINE_TOKEN');
  });

  it('lets a token in a header, and nothing else, past everything but the health check', async () => {
    const { url, ask } = await serve(site.store, { token: 'sesame' });
    const statusWith = async (headers) => (await ask(NAMES, { headers })).status;
    expect(await statusWith({})).toBe(401);
    expect(await statusWith({ authorization: 'Bearer sesam' })).toBe(401);
    expect((await send(`${url}?token=sesame`, { method: 'GET' })).status).toBe(401);
    expect(await statusWith({ authorization: 'Bearer sesame', host: 'research.example' })).toBe(200);
    expect((await send(new URL('/health', url), { method: 'GET' })).text).toBe('{"status":"ok"}');
  });

  it('masks an internal error and reports it to the operator', async () => {
    const broken = { heads: async () => Promise.reject(new Error('secret detail')) };
    const { ask, bugs } = await serve(broken);
    const { text, errors } = await ask(NAMES);
    expect(errors[0].extensions).toEqual({ code: 'INTERNAL_SERVER_ERROR' });
    expect(text).not.toContain('secret');
    expect(bugs).toMatchObject([{ message: 'secret detail' }]);
  });

  it('gives a clear error for a broken or oversized request', async () => {
    const { url, ask, bugs } = await serve(site.store, { limits: { requestBytes: 200, tokens: 20 } });
    expect(await send(url, { body: '{"query": ' })).toMatchObject({
      status: 400,
      errors: [{ extensions: { code: 'BAD_REQUEST' } }],
    });
    expect(await ask(`{ ${'x'.repeat(200)} }`)).toMatchObject({
      status: 413,
      errors: [{ extensions: { code: 'LIMIT_EXCEEDED' } }],
    });
    expect((await ask(`{ ${'x '.repeat(20)} }`)).errors[0].extensions.code).toBe('LIMIT_EXCEEDED');
    expect((await ask('{ corpuses }')).errors[0].message).toContain('Did you mean "corpus"');
    expect(bugs).toEqual([]);
  });

  it('serves introspection, and no page that loads from elsewhere', async () => {
    const { url, ask } = await serve(site.store);
    expect((await ask(getIntrospectionQuery())).data.__schema.queryType.name).toBe('Query');
    expect((await send(url, { method: 'GET', headers: { accept: 'text/html' } })).text).not.toContain('<script');
  });
});
