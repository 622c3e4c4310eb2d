import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';

const root = mkdtempSync(join(tmpdir(), 'throughline-test-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

export function folder() {
  return mkdtempSync(join(root, 'f'));
}

/** Each call writes to a new folder, so files may share a name. */
export function file(content, name = 'data.csv') {
  const path = join(folder(), name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}
