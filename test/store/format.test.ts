import { statSync } from 'node:fs';
import { join } from 'node:path';
import { open } from 'lmdb';
import { expect, it } from 'vitest';
import { openEmbeddedStore } from '../../src/store/embedded/open.ts';
import { Neo4jBackend } from '../../src/store/neo4j/neo4j-backend.ts';
import { file, folder } from '../support/scratch.ts';

it('refuses an embedded store of a newer format', async () => {
  const path = folder();
  const root = open({ path: join(path, 'throughline.mdb') });
  root.openDB({ name: 'meta', encoding: 'json' }).putSync('format', 2);
  await root.close();
  await expect(openEmbeddedStore(path)).rejects.toThrow(/has format version 2.*reads version 1/);
});

// A stand-in connection, since such a node would stop every other test that shares the server.
it('refuses a Neo4j corpus of a newer format', async () => {
  const backend = new Neo4jBackend({ description: 'Neo4j', read: async () => [{ record: { name: 'a', format: 2 } }] });
  await expect(backend.records()).rejects.toThrow(/has format version 2.*reads version 1/);
});

it('keeps the data folder and its files private', async () => {
  const path = join(folder(), 'new');
  await (await openEmbeddedStore(path)).close();
  expect([path, join(path, 'throughline.mdb')].map((made) => statSync(made).mode & 0o777)).toEqual([0o700, 0o600]);
});

it('says so when the data folder cannot be made', async () => {
  await expect(openEmbeddedStore(file(''))).rejects.toThrow(/Cannot open the embedded store.*THROUGHLINE_DATA/);
});
