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

const ADULT_COLUMNS =
  'age workclass fnlwgt education education-num marital occupation relationship race sex gain loss hours country income'.split(
    ' ',
  );
const ADULT_BREAKS = { age: [25, 45, 65], hours: [25, 40, 60], gain: [0, 7298], loss: [0, 1887] };

/** The census data as arules prepares it. */
export const ADULT = {
  flags: [
    ...['adult/adult.data.gz', 'adult/adult.test.gz'].map(realFile),
    ...['--format', 'records', '--missing', '?', '--columns', ADULT_COLUMNS.join()],
    ...['--items', ADULT_COLUMNS.filter((name) => name !== 'fnlwgt' && name !== 'education-num').join()],
  ],
  bins: Object.entries(ADULT_BREAKS).map(([attribute, breaks]) => ({ attribute, breaks, rightClosed: true })),
  /** The test file's incomes end with a full stop, and arules takes them as missing. */
  unread: ['>50K.', '<=50K.'],
};

export const RETAIL_FLAGS: string[] = '--unit InvoiceNo --items StockCode --date InvoiceDate'.split(' ');
