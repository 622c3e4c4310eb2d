import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { codegen } from '@graphql-codegen/core';
import * as typescript from '@graphql-codegen/typescript';
import * as operations from '@graphql-codegen/typescript-operations';
import { parse } from 'graphql';
import { auditServer } from 'graphql-http';
import { expect, it } from 'vitest';
import { start } from '../../scripts/command.ts';
import { folder } from '../support/scratch.ts';
import { serve } from '../support/serve.ts';
import { onEmbedded } from '../support/stores.ts';

const OPERATIONS = `
  mutation Order($units: [UnitInput!]!) { ingest(corpus: "typed", units: $units) { state version } }
  query Linked($from: ItemRef!, $version: Int) {
    corpus(name: "typed", minVersion: $version) { discover(from: [$from]) { nodes { item { label } score } } }
  }`;

const CLIENT = `
  import type { LinkedQuery, LinkedQueryVariables, OrderMutation, OrderMutationVariables } from './generated.mts';
  interface Operations { Order: [OrderMutationVariables, OrderMutation]; Linked: [LinkedQueryVariables, LinkedQuery] }

  async function call<N extends keyof Operations>(operationName: N, variables: Operations[N][0]): Promise<Operations[N][1]> {
    const body = JSON.stringify({ query: ${JSON.stringify(OPERATIONS)}, operationName, variables });
    const reply = await fetch(process.argv[2], { method: 'POST', headers: { 'content-type': 'application/json' }, body });
    return ((await reply.json()) as { data: Operations[N][1] }).data;
  }

  const units = ['ab', 'bc'].map((id) => ({ id, date: '2020', items: [...id].map((key) => ({ key })) }));
  const { ingest } = await call('Order', { units });
  const { corpus } = await call('Linked', { from: 'a', version: ingest.version });
  const labels: string[] | undefined = corpus?.discover?.nodes.map(({ item }) => item.label);
  // @ts-expect-error: the operation does not ask for this field.
  console.log(JSON.stringify([ingest.state, labels, ingest.added]));`;

onEmbedded('standard clients', (site) => {
  it("find that the server passes graphql-http's audits", async () => {
    const results = await auditServer({ url: (await serve(site.store)).url });
    const failed = results.filter(({ status, name }) => status !== 'ok' && !name.startsWith('MAY'));
    expect(results.filter(({ name }) => name.startsWith('MUST')).length).toBeGreaterThan(10);
    // A query that cannot run gets 400 whatever the client accepts, as from any Apollo server.
    expect(failed.map(({ name }) => name)).toEqual(
      Array(3).fill(expect.stringMatching(/^SHOULD use .*200 .*failure when accepting application\/json$/)),
    );
  });

  it('can be generated from the schema, type-checked and run', async () => {
    const cwd = folder();
    const types = await codegen({
      filename: 'generated.mts',
      schema: parse(readFileSync('schema.graphql', 'utf8')),
      documents: [{ document: parse(OPERATIONS) }],
      plugins: [{ operations: {} }],
      pluginMap: { typescript, operations },
      config: { scalars: { Date: 'string', ItemRef: 'string' }, strictScalars: true, enumsAsTypes: true },
    });
    writeFileSync(join(cwd, 'generated.mts'), types);
    writeFileSync(join(cwd, 'client.mts'), CLIENT);
    const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');
    const flags = '--strict --skipLibCheck --module nodenext --rewriteRelativeImportExtensions --types node'.split(' ');
    const run = (...args) => start(process.execPath, args, {}, cwd).ended;
    expect(await run(tsc, ...flags, '--typeRoots', resolve('node_modules/@types'), 'client.mts')).toMatchObject({
      status: 0,
      stdout: '',
    });
    expect((await run('client.mjs', (await serve(site.store)).url)).stdout).toBe('["DONE",["c"],null]\n');
  });
});
