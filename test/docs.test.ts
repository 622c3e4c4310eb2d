import { readFileSync, symlinkSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { MAIN, SERVING, start, throughline } from '../scripts/command.ts';
import { hasRealData, realFiles } from '../scripts/real-data.ts';
import { LIMITS } from '../src/corpus/limits.ts';
import { mockPubmed, PAPERS } from './support/mock-pubmed.ts';
import { folder } from './support/scratch.ts';

const env = { THROUGHLINE_DATA: folder() };

function blocks(page, language) {
  return [...readFileSync(page, 'utf8').matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(
    ([, code]) => code,
  );
}

async function shell(script, { cwd, ...settings } = {}) {
  const { status, stdout, stderr } = await start(
    'bash',
    ['-ec', `throughline() { node "${MAIN}" "$@"; }\n${script}`],
    { ...env, ...settings },
    cwd,
  ).ended;
  expect({ status, stderr }).toMatchObject({ status: 0 });
  return stdout;
}

async function runCommands(page, options) {
  return shell(
    blocks(page, 'sh')
      .filter((code) => /^(?:throughline|printf)/.test(code))
      .join(''),
    options,
  );
}

async function expectAnswer(query) {
  expect(await throughline(['query', query], env).ended).toMatchObject({
    status: 0,
    stdout: expect.not.stringMatching(/null|\[\]/),
  });
}

it("runs the README's commands, which find what it says", async () => {
  const { discover, bridges } = JSON.parse((await runCommands('README.md')).trim().split('\n').at(-1)).data.corpus;
  expect(discover.nodes[0].item.label).toBe('Kelp extract');
  expect(bridges.nodes.slice(0, 2).map(({ item }) => item.label)).toEqual([
    'Muscle excitability',
    'Electrolyte balance',
  ]);
});

it("runs the manual's commands and queries", async () => {
  expect(await runCommands('docs/ingest.md')).toContain('"shop" is at version 1');
  await runCommands('docs/items.md');
  const queries = ['docs/queries.md', 'docs/items.md'].flatMap((page) => blocks(page, 'graphql'));
  expect(queries.length).toBeGreaterThan(5);
  for (const query of queries) await expectAnswer(query);
});

it("takes the researcher's guide from two searches to its spreadsheets", async () => {
  const cwd = folder();
  await runCommands('docs/discovery.md', { cwd, ...(await mockPubmed(PAPERS)).env });
  expect(readFileSync(`${cwd}/links.csv`, 'utf8').split('\n')).toEqual([
    'term.label,score,migraineCount,magnesiumCount,migraine.label,migraine.url,magnesium.label,magnesium.url',
    `Vasoconstriction,${1 / 3},1,1,Migraine and narrow vessels,https://pubmed.ncbi.nlm.nih.gov/1/,Magnesium widens vessels,https://pubmed.ncbi.nlm.nih.gov/3/`,
    '',
  ]);
  expect(readFileSync(`${cwd}/hypotheses.csv`, 'utf8')).toMatch(/\nMagnesium,.*Vasoconstriction \| Magnesium\n/);
});

it.skipIf(!hasRealData)('takes the guide to maps from an export to its pictures and papers', async () => {
  const cwd = folder();
  for (const path of realFiles('wos-imetrics')) symlinkSync(path, `${cwd}/${basename(path, '.gz')}`);
  await runCommands('docs/maps.md', { cwd });
  const names = (path) => readFileSync(path, 'utf8').match(/(?<=<circle[^>]*><title>)[^<]+/g);
  for (const picture of ['pathfinder.svg', 'som.svg', 'mds.svg'])
    expect(names(`${cwd}/${picture}`)).toEqual(names(`docs/pictures/${picture}`));
  expect(readFileSync(`${cwd}/links.csv`, 'utf8')).toMatch(/\nWhite HD,Small H,\d+,.*https:\/\/doi\.org/);
});

it("runs the analyst's guide, which finds what it says", async () => {
  const cwd = folder();
  symlinkSync(resolve('examples'), `${cwd}/examples`);
  await runCommands('docs/rules.md', { cwd });
  expect(readFileSync(`${cwd}/rules.csv`, 'utf8')).toMatch(
    /^lhs.label,rhs.label,metrics.count.*\nButter \| Juice,Bread,11,/,
  );
  for (const query of blocks('docs/rules.md', 'graphql')) await expectAnswer(query);
});

it("runs the shop's guide, from its orders to a request over HTTP", async () => {
  expect(await runCommands('docs/recommending.md')).toMatch(/AUTO +0\.\d{3}/);
  for (const query of blocks('docs/recommending.md', 'graphql')) await expectAnswer(query);
  const server = throughline(['serve', '--port', '0'], env);
  onTestFinished(() => server.child.kill());
  const [, url] = await server.said(SERVING);
  const [curl] = blocks('docs/recommending.md', 'sh').filter((code) => code.startsWith('curl'));
  const { nodes } = JSON.parse(await shell(curl.replace('http://127.0.0.1:4000/graphql', url))).data.corpus.recommend;
  expect(nodes[0].item.label).toBe('Cheese');
});

it('runs the guides to pair counts and to changing a served corpus', async () => {
  expect(await runCommands('docs/pairs.md', { cwd: folder() })).toContain('{"item":{"label":"viscosity"},"score":9}');
  for (const query of blocks('docs/live.md', 'graphql')) await expectAnswer(query);
  const server = throughline(['serve', '--port', '0'], env);
  onTestFinished(() => server.child.kill());
  const [, url] = await server.said(SERVING);
  const [curl] = blocks('docs/live.md', 'sh');
  expect(JSON.parse(await shell(curl.replace('http://127.0.0.1:4000', new URL(url).origin))).job.state).toBe('DONE');
});

it('serves the example, and answers the query that it prints', async () => {
  const demo = throughline(['demo', '--port', '0'], env);
  onTestFinished(() => demo.child.kill());
  const [, url, body] = await demo.said(/illustrative.*\ncurl (\S+) .* -d '(.*)'\n/s);
  const { data } = await (
    await fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body })
  ).json();
  expect(data.corpus.discover.nodes[0].item.label).toBe('Kelp extract');
});

it('lists every limit with its default', () => {
  const page = readFileSync('docs/running.md', 'utf8');
  for (const { setting, initial } of Object.values(LIMITS))
    expect(page).toContain(`| \`${setting}\` | ${initial.toLocaleString('en')} |`);
});
