import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { xmlOf } from './pubmed-files.ts';

/** Understands a word of the title, a heading, and either within a range of years. */
function search(papers, { term, mindate = '0', maxdate = '9', retmax = '20' }) {
  const [, inner = term, from = '0', to = '9999'] = /^\((.*)\) AND (\d{4})\S*:(\d{4})\S*\[dp\]$/.exec(term) ?? [];
  const heading = /^"(.*)"\[(?:mh|mh:noexp)\]$/.exec(inner)?.[1];
  const names = ({ mesh = [] }) => mesh.map((entry) => entry.slice(entry.indexOf(' ') + 1));
  const matching = papers.filter((paper) =>
    heading ? names(paper).includes(heading) : paper.title?.toLowerCase().includes(inner),
  );
  const found = matching.filter(
    ({ year = 1985, entered = `${year}/06/01` }) =>
      year >= from && year <= to && entered >= mindate && entered <= maxdate,
  );
  const ids = found.slice(0, Math.min(9999, retmax)).map(({ pmid }) => `<Id>${pmid}</Id>`);
  const errors =
    matching.length === 0 && !heading ? `<ErrorList><PhraseNotFound>${inner}</PhraseNotFound></ErrorList>` : '';
  const translation = `<QueryTranslation>"${(heading ?? inner).toLowerCase()}"[MeSH Terms]</QueryTranslation>`;
  return `<?xml version="1.0" ?>\n<eSearchResult><Count>${found.length}</Count><IdList>${ids.join('')}</IdList>${translation}${errors}</eSearchResult>\n`;
}

/**
 * ESearch and EFetch on the loopback address, with the service's cap on ids and its rate limit.
 * `interfere` may answer a request in its place, with { status, body }.
 */
export async function mockPubmed(papers, interfere = () => undefined) {
  const byId = new Map(papers.map((paper) => [`${paper.pmid}`, paper]));
  const requests = [];
  const server = createServer(async (request, response) => {
    const parameters = Object.fromEntries(new URLSearchParams(await text(request)));
    const entry = {
      ...parameters,
      url: request.url,
      utility: /\w+(?=\.fcgi)/.exec(request.url)[0],
      at: performance.now(),
    };
    entry.isTooFast = requests.filter(({ at }) => entry.at - at < 1000).length >= (entry.api_key ? 10 : 3);
    requests.push(entry);
    const tooMany = entry.isTooFast && { status: 429, body: '{"error":"API rate limit exceeded"}' };
    const usual = () =>
      entry.utility === 'esearch' ? search(papers, entry) : xmlOf(entry.id.split(',').map((id) => byId.get(id)));
    const { status = 200, body = usual() } = tooMany || interfere(entry, requests.length) || {};
    response.writeHead(status).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  const url = `http://127.0.0.1:${server.address().port}/eutils/`;
  return { url, requests, env: { NCBI_EUTILS_URL: url, NCBI_API_KEY: 'secret-key', NCBI_EMAIL: 'reader@example.org' } };
}

const [MIGRAINE, MAGNESIUM, SPASM, PAIN, HUMANS] = [
  'D1 Migraine Disorders',
  'D2 Magnesium',
  'D3 Vasoconstriction',
  'D4 Pain',
  'D5 Humans',
];

/** Made up. Pain is common everywhere, while Vasoconstriction leads from migraine to magnesium. */
export const PAPERS = [
  { title: 'Migraine and narrow vessels', mesh: [MIGRAINE, SPASM, PAIN, HUMANS] },
  { title: 'Migraine at work', mesh: [MIGRAINE, PAIN, HUMANS] },
  { title: 'Magnesium widens vessels', mesh: [MAGNESIUM, SPASM] },
  { title: 'Magnesium against migraine', year: 1995, mesh: [MAGNESIUM, MIGRAINE] },
  ...Array.from({ length: 20 }, () => ({ title: 'Backache', mesh: [PAIN, HUMANS] })),
].map((paper, i) => ({ pmid: i + 1, ...paper }));
