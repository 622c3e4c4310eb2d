import { oneLine } from '../literature/article.ts';

const MONTH = /(?:\b(\d\d?)[ .-]+)?\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?(?:[ -](\d\d?)\b)?/i;

export function splitList(text: string, separator: string | RegExp = ';'): string[] {
  return text.split(separator).map(oneLine).filter(Boolean);
}

/** Reference managers part keywords with commas, and the databases with semicolons. */
export function splitKeywords(text: string): string[] {
  return splitList(text, text.includes(';') ? ';' : ',');
}

/** A spreadsheet may show a year as 2,019 or 2.019E+03. */
export function yearIn(cell: string): string {
  const text = cell.normalize('NFKC');
  return /e\+?\d+$/i.test(text) ? String(Number(text)) : text.replace(/^(\d)[,.\s'](?=\d{3}\b)/, '$1');
}

/** As Content gives a date. `detail` is "DEC 15", "15-Dec", "JAN-FEB" or "2018/12/15", and may be the only year. */
export function publishedOn(year: string, detail = ''): string {
  const known = /\d{4}/.exec(`${year} ${detail}`)?.[0];
  if (!known) return '';
  const numeric = /\d{4}[/-](\d\d?)\b(?:[/-](\d\d?))?/.exec(`${year} ${detail}`);
  if (numeric) return `${known} ${numeric[1]} ${numeric[2] ?? ''}`;
  const [, before, month = /^\d\d?$/.test(detail) ? detail : '', after] = MONTH.exec(detail) ?? [];
  return `${known} ${month} ${before ?? after ?? ''}`;
}
