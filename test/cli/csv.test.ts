import { beforeAll, expect, it } from 'vitest';
import { onEmbedded, unit } from '../support/stores.ts';

onEmbedded('query --csv', (site) => {
  const corpus = site.name();
  const csv = (path, fields, ...flags) =>
    site.run(['query', `{ corpus(name: "${corpus}") { ${fields} } }`, '--csv', path, ...flags]);
  const many = Array.from({ length: 600 }, (_, i) => `n${String(i).padStart(3, '0')}`);
  beforeAll(() =>
    site.commit(corpus, [
      unit('1', ['a', '=SUM(A1)'], { label: 'He said "no",\nthen left' }),
      unit('2', ['a', '=SUM(A1)'], { label: '-Two' }),
      unit('3', ['z', '=SUM(A1)']),
      unit('4', many),
    ]),
  );

  it('follows the cursors to the end of the list, through aliases, fragments and variables', async () => {
    const query = `query ($n: Int) { c: corpus(name: "${corpus}") { ...list } } fragment list on Corpus { found: items(search: "n", first: $n) { nodes { name: key } } }`;
    const { stdout } = await site.run(['query', query, '--variables', '{"n": 3}', '--csv', 'c.found']);
    expect(stdout.trimEnd().split('\n')).toEqual(['name', ...many]);
  });

  it('stops after --max-rows', async () => {
    const { stdout } = await csv('corpus.items', 'items(search: "n") { nodes { key } }', '--max-rows', '260');
    expect(stdout.trimEnd().split('\n')).toEqual(['key', ...many.slice(0, 260)]);
  });

  it('marks where each of several nested lists ends', async () => {
    const { stdout } = await csv(
      'corpus.bridges',
      'bridges(from: "a", to: "z") { nodes { fromUnits { nodes { items { key } } } } }',
    );
    expect(stdout).toBe('fromUnits.items.key\na | =SUM(A1) || a | =SUM(A1)\n');
  });

  it('flattens nested fields, and keeps text from running as a formula', async () => {
    const { stdout } = await csv(
      'corpus.bridges',
      'bridges(from: "a", to: "z") { nodes { item { label } fromCount fromUnits { nodes { label } } toUnits { nodes { label } } } }',
    );
    expect(stdout).toBe(
      `item.label,fromCount,fromUnits.label,toUnits.label\n'=SUM(A1),2,"He said ""no"",\nthen left | -Two",\n`,
    );
  });

  it('writes lists without cursors, matrices with negative numbers, and a header for an empty list', async () => {
    expect(
      (await csv('corpus.chains', 'chains(from: "a", to: "z", links: 2, measure: COUNT) { items { key } strength }'))
        .stdout,
    ).toBe('items.key,strength\na | =SUM(A1) | z,1\n');
    expect((await csv('corpus.slice.matrix', 'slice(items: ["a", "z"]) { matrix(measure: NPMI) }')).stdout).toBe(
      '1,-1\n-1,1\n',
    );
    expect((await csv('corpus.items.nodes', 'items(search: "absent") { nodes { key count } }')).stdout).toBe(
      'key,count\n',
    );
  });

  it.each([
    ['corpus.bridge', 'bridges(from: "a", to: "z") { nodes { score } }', 'Did you mean "bridges"'],
    ['corpus.items', 'items { totalCount }', 'Select `nodes`'],
    ['corpus.name', 'name', 'must lead to one list'],
    ['corpus.items', 'items { nodes { nope } }', 'Cannot query field'],
    ['corpus.bridges', 'bridges(from: "a", to: "zz") { nodes { score } }', 'There is no item "zz"'],
  ])('explains what is wrong with %s in %s', async (path, fields, message) => {
    expect(await csv(path, fields)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(message) });
  });
});
