import { fileError } from '../../corpus/errors.ts';
import { quote } from '../../corpus/text.ts';
import type { ReadOptions, TableFormat } from '../options.ts';
import { filledWidth, firstFullRow, looksLikeData, rowWithKnownNames } from './header.ts';
import { firstNumberedColumn } from './numbered-header.ts';
import type { TextRecord } from './records.ts';

/** In baskets an item may stand anywhere; in a table each column has words of its own. */
function wordsChangeColumn(records: readonly TextRecord[]): boolean {
  const columnOf = new Map<string, number>();
  const moving = new Set<string>();
  for (const { cells } of records) {
    cells.forEach((cell, column) => {
      if (!/\p{L}/u.test(cell)) return;
      if ((columnOf.get(cell) ?? column) !== column) moving.add(cell);
      columnOf.set(cell, column);
    });
  }
  return moving.size > columnOf.size / 10;
}

function isRagged(widths: readonly number[]): boolean {
  return widths.filter((width) => width === widths[0]).length < 0.9 * widths.length;
}

export function detectFormat(
  file: string,
  records: readonly TextRecord[],
  delimiter: string,
  options: ReadOptions,
): TableFormat {
  if (options.items || options.text || rowWithKnownNames(records) >= 0) return 'table';
  if (delimiter === ' ' || firstNumberedColumn(records) !== undefined) return 'baskets';

  const top = firstFullRow(records);
  const body = records.slice(top);
  if (isRagged(body.map(({ cells }) => cells.length)) || records.every(({ cells }) => cells.length === 1))
    return 'baskets';
  // Rows of one length may be baskets that a spreadsheet padded.
  const isPadded = isRagged(body.map(({ cells }) => filledWidth(cells)));
  const firstRow = new Set(records[top].cells.filter(Boolean));
  const recurs = body.slice(1).some(({ cells }) => cells.some((cell) => firstRow.has(cell)));
  if (wordsChangeColumn(records) && (recurs || (isPadded && top > 0))) return 'baskets';
  if (options.unit !== undefined && !looksLikeData(records, top)) return 'table';

  const shown = records[top].cells.slice(0, 12).map(quote).join(', ');
  throw fileError(
    { file, line: records[top].line },
    `this row (${shown}) could start baskets or a table. For one unit a line, add --format baskets. ` +
      'For a table, name its columns, as in --unit 1 --items 2.',
  );
}
