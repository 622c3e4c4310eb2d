import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Public data sets with known answers. Their licences keep them out of the repository. */
const FOLDER = process.env.THROUGHLINE_REAL_DATA ?? fileURLToPath(new URL('../../shared/data', import.meta.url));

export const hasRealData: boolean = existsSync(FOLDER);
export const NO_REAL_DATA = `The real data sets are not in ${FOLDER}; THROUGHLINE_REAL_DATA names another folder.`;

export function realFile(path: string): string {
  return join(FOLDER, path);
}

export function realFiles(folder: string): string[] {
  return readdirSync(realFile(folder)).map((name) => realFile(join(folder, name)));
}

export const MIGRAINE_FLAGS: string[] =
  '--format table --no-header --delimiter | --unit 1 --date 2 --label 3 --items 4 --separator ;'.split(' ');
