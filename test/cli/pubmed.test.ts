import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { hasRealData, realFile } from '../../scripts/real-data.ts';
import { Eutils } from '../../src/ingest/pubmed/eutils.ts';
import { mockPubmed, PAPERS } from '../support/mock-pubmed.ts';
import { onBothStores, onEmbedded } from '../support/stores.ts';

onBothStores('throughline pubmed', (site) => {
  it('loads a search and its strongest linking term as one job, which lets open discovery find more', async () => {
    const corpus = site.name();
    const { env } = await mockPubmed(PAPERS);
    const { status, stderr } = await site.run(
      ['pubmed', corpus, '"Migraine Disorders"[mh]', '--tag', 'migraine', '--to', '1987', '--expand', '1'],
      env,
    );
    expect([status, stderr]).toEqual([0, expect.stringContaining('Linking term "Vasoconstriction": 2 records')]);
    expect(
      await site.ask(
        corpus,
        'version unitCount item(ref: "set:migraine") { count } discover(from: "set:migraine") { nodes { item { label } } }',
      ),
    ).toEqual({
      version: 1,
      unitCount: 3,
      item: { count: 2 },
      discover: { nodes: [{ item: { label: 'Magnesium' } }] },
    });
  });
});

onEmbedded('a PubMed search', (site) => {
  const run = (mock, search, { flags = [], ...env } = {}) =>
    site.run(['pubmed', site.name(), search, ...flags], { ...mock.env, ...env });
  const crowd = (entered) =>
    Array.from({ length: 10_200 }, (_, i) => ({
      pmid: i + 1,
      title: 'salt',
      mesh: ['D1 Salt', 'D2 Tea'],
      entered: entered(i),
    }));

  it('goes past the cap of 9,999 by splitting dates down to days, within the rate limit', async () => {
    const mock = await mockPubmed(crowd((i) => `2001/03/0${1 + (i % 2)}`));
    expect((await run(mock, 'salt')).stdout).toContain('10,200 added');
    expect(mock.requests.filter(({ isTooFast }) => isTooFast)).toEqual([]);
    for (const request of mock.requests)
      expect(request).toMatchObject({
        tool: 'throughline',
        email: 'reader@example.org',
        url: expect.not.stringContaining('?'),
      });
  });

  it('keeps to three requests a second without a key', async () => {
    const mock = await mockPubmed(PAPERS);
    expect((await run(mock, 'migraine', { NCBI_API_KEY: '', flags: ['--expand', '2'] })).status).toBe(0);
    expect([mock.requests.length > 6, mock.requests.some(({ isTooFast }) => isTooFast)]).toEqual([true, false]);
  });

  it.each([
    ['a word that PubMed drops', PAPERS, 'migrane', {}, /does not know "migrane", and would search without it/],
    ['no records', PAPERS, 'migraine', { flags: ['--to', '1900'] }, /has no records for "migraine"/],
    [
      'too many records',
      PAPERS,
      'backache',
      { THROUGHLINE_MAX_PUBMED_RECORDS: '10' },
      /needs 20 records; the limit is 10/,
    ],
    [
      'too many records on one day',
      crowd(() => '2001/03/01'),
      'salt',
      {},
      /10,200 records of this search entered PubMed on 2001\/03\/01/,
    ],
    ['an empty search', PAPERS, ' ', {}, /The search is empty/],
    ['a wrong field', PAPERS, 'migraine', { flags: ['--items', 'msh'] }, /no field "msh"/],
  ])('refuses %s before it fetches any', async (_, papers, search, options, message) => {
    const mock = await mockPubmed(papers);
    expect(await run(mock, search, options)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
    expect(mock.requests.filter(({ utility }) => utility === 'efetch')).toEqual([]);
  });

  it('loads nothing if the fetch of a linking term fails, and never shows the key', async () => {
    const mock = await mockPubmed(
      PAPERS,
      ({ id }) => id === '3' && { status: 400, body: '{"error":"API key invalid","api-key":"secret-key"}' },
    );
    const { status, stderr } = await run(mock, '"Migraine Disorders"[mh]', {
      flags: ['--to', '1987', '--expand', '1'],
    });
    expect([status, stderr.includes('secret-key'), await site.head(site.names.at(-1))]).toEqual([1, false, undefined]);
    expect(stderr).toContain('HTTP 400. Check NCBI_API_KEY. Nothing was loaded.');
  });
});

const client = ({ url }, onRetry) => new Eutils({ url, apiKey: 'secret-key', retryMs: 1, onRetry });
const FAULTS = [
  [{ status: 429, body: '{"error":"API rate limit exceeded","api-key":"secret-key"}' }, 'too many requests'],
  [{ status: 502, body: '<html>Bad Gateway</html>' }, 'HTTP 502'],
  [{ body: '<html><body>Maintenance</body></html>' }, 'a web page'],
  [{ body: '<PubmedArticleSet></PubmedArticleSet>' }, 'none of the records'],
  [{ body: '<PubmedArticleSet><PubmedArticle>' }, 'cut off'],
  [
    { body: '<eFetchResult><ERROR>Backend failed for secret-key</ERROR></eFetchResult>' },
    'reported an error: "Backend failed for ..."',
  ],
];

it('tries again after each kind of passing fault', async () => {
  const causes = [];
  const mock = await mockPubmed(PAPERS, (_, number) => FAULTS[number - 1]?.[0]);
  expect(await client(mock, (cause) => causes.push(cause)).fetch(['1'])).toContain('Migraine and narrow vessels');
  expect(causes).toEqual(FAULTS.map(([, cause]) => expect.stringContaining(cause)));
});

describe.skipIf(!hasRealData)("the service's real replies", () => {
  const searchWith = async (name) =>
    client(await mockPubmed([], () => ({ body: readFileSync(realFile(`eutils/${name}.xml`)) }))).search('x', {});

  it('give their count, ids and translation', async () => {
    expect(await searchWith('esearch1')).toMatchObject({
      count: 63,
      ids: { length: 20, 0: '41282813' },
      translation: '"biopython"[All Fields]',
    });
    expect(await searchWith('esearch2')).toMatchObject({ count: 42_249, ids: { length: 100 } });
  });

  it.each([
    ['esearch8', 'does not know "abcXYZ"'],
    ['epost2', 'reported an error: "Invalid db name specified: nothing"'],
    ['esummary8', 'reported an error: "Neither query_key nor id specified"'],
  ])('give a clear message for %s', async (name, message) => {
    await expect(searchWith(name)).rejects.toThrow(message);
  });
});
