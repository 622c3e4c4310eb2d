import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Otherwise graphql is loaded twice, as a module and as CommonJS.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    setupFiles: 'test/support/seed.ts',
    // Workers that the engine starts load TypeScript.
    execArgv: ['--import', 'tsx'],
    testTimeout: 120_000,
    hookTimeout: 300_000,
    reporters: ['default', 'json'],
    outputFile: '.cache/test-report.json',
  },
});
