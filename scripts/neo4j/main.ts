import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, freshSecret, hasJavaAndMaven, NEO4J_VERSION, startLocalNeo4j } from './local-server.ts';

if (!(await hasJavaAndMaven())) {
  console.error('This needs Java 17 or later and Maven. With Docker, use `docker compose up neo4j` instead.');
  process.exit(1);
}

const home = join(CACHE, `neo4j-home-${NEO4J_VERSION}`);
const passwordFile = join(home, 'password');
mkdirSync(home, { recursive: true, mode: 0o700 });
if (!existsSync(passwordFile)) writeFileSync(passwordFile, freshSecret(), { mode: 0o600 });

const port = Number(process.env.NEO4J_PORT ?? 7687);
const server = await startLocalNeo4j({ home, port, password: readFileSync(passwordFile, 'utf8') });
console.error(`Neo4j ${NEO4J_VERSION} is running. Stop it with Ctrl-C. In another shell:\n`);
console.log(`export NEO4J_URI=${server.settings.uri} NEO4J_PASSWORD="$(cat '${passwordFile}')"`);
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => server.stop());
