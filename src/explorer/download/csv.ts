import { csvFormatRows } from 'd3-dsv';

export type Table = readonly (readonly (string | number | null | undefined)[])[];

const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
/** Where the decimal mark is a comma, a spreadsheet cuts lines at semicolons and so finds cells within ours. */
const INNER_FORMULA = /(?<=[;\t\r\n])(?="*[=+\-@＝＋－＠])/g;

function inert(text: string): string {
  return (FORMULA.test(text) ? `'${text}` : text).replace(INNER_FORMULA, "'");
}

export function cellOf(items: readonly { label: string }[]): string {
  return items.map(({ label }) => label).join(' | ');
}

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. The byte order mark tells Excel of UTF-8. */
export function csv(table: Table): string {
  const rows = table.map((row) => row.map((cell) => (typeof cell === 'string' ? inert(cell) : String(cell ?? ''))));
  return `\uFEFF${csvFormatRows(rows)}\n`;
}
