// Plain JavaScript, so that it runs before anything is installed.
import { randomBytes } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';

if (existsSync('.env')) {
  // Neo4j takes its password only on its first start, so a new one would lock the service out.
  console.log('.env is there already and was left as it is.');
} else {
  const lines = ['NEO4J_PASSWORD', 'THROUGHLINE_TOKEN'].map((name) => `${name}=${randomBytes(24).toString('hex')}\n`);
  writeFileSync('.env', lines.join(''), { mode: 0o600, flag: 'wx' });
  console.log('Wrote a fresh Neo4j password and API token to .env. Next: docker compose up');
}
