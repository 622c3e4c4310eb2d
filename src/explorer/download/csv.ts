import { csvFormatRows } from 'd3-dsv';

export type Table = readonly (readonly (string | number | null | undefined)[])[];

const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. The byte order mark tells Excel of UTF-8. */
export function csv(table: Table): string {
  const rows = table.map((row) =>
    row.map((cell) => (typeof cell === 'string' && FORMULA.test(cell) ? `'${cell}` : String(cell ?? ''))),
  );
  return `\uFEFF${csvFormatRows(rows)}\n`;
}
