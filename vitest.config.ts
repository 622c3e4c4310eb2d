import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';

const files = readdirSync('test', { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.test.ts'))
  .map((path) => `test/${path}`);
const onNeo4j = files.filter((path) => /\b(?:onNeo4j|onBothStores|neo4jSettings)\b/.test(readFileSync(path, 'utf8')));

export default defineConfig({
  // Otherwise graphql is loaded twice, as a module and as CommonJS.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    setupFiles: 'test/support/seed.ts',
    // Workers that the engine starts load TypeScript.
    execArgv: ['--import', 'tsx'],
    testTimeout: 120_000,
    hookTimeout: 300_000,
    // A server finishes the publications of every corpus on its Neo4j, so files that use it take turns.
    maxWorkers: 1,
    reporters: ['default', 'json'],
    outputFile: '.cache/test-report.json',
    // `npm test` runs the two side by side.
    projects: [
      { extends: true, test: { name: 'neo4j', include: onNeo4j, globalSetup: 'test/support/global-setup.ts' } },
      { extends: true, test: { name: 'other', include: files.filter((path) => !onNeo4j.includes(path)) } },
    ],
  },
});
