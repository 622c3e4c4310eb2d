import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { EXTERNALS, REQUIRED_LATE } from '../scripts/externals.ts';

it('keeps in the image every library that is loaded past the bundler', () => {
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const late = readdirSync('src', { recursive: true })
    .filter((path) => path.endsWith('.ts'))
    .map((path) => readFileSync(`src/${path}`, 'utf8'))
    .filter((text) => text.includes('createRequire('))
    .flatMap((text) => Object.keys(dependencies).filter((name) => new RegExp(`\\('${name}['/]`).test(text)));
  expect(late).toContain('ml-matrix');
  expect([...EXTERNALS, ...REQUIRED_LATE]).toEqual(expect.arrayContaining(late));
});
