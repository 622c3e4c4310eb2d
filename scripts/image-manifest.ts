// For the Dockerfile: cuts package.json down to what the bundle still imports, so that `npm prune` drops the rest.
import { readFileSync, writeFileSync } from 'node:fs';
import { EXTERNALS, REQUIRED_LATE } from './externals.ts';

const { devDependencies, scripts, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'));
const dependencies = Object.fromEntries(
  [...EXTERNALS, ...REQUIRED_LATE].map((name) => [name, manifest.dependencies[name]]),
);
writeFileSync('package.json', JSON.stringify({ ...manifest, dependencies }));
