import { stringify } from 'csv-stringify/sync';

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. Numbers stay numbers. */
export function csvLines(rows: readonly (readonly unknown[])[]): string {
  const safe = (cell: unknown): unknown =>
    typeof cell === 'string' && /^\s*[=+\-@＝＋－＠]|^[\t\r]/.test(cell) ? `'${cell}` : cell;
  return stringify(
    rows.map((row) => row.map(safe)),
    { cast: { boolean: String }, quoted_match: /[\r;\t]/ },
  );
}
