import { fileError } from '../../corpus/errors.ts';
import { plural, quote } from '../../corpus/text.ts';
import { filledWidth } from '../table/header.ts';
import type { TextRecord } from '../table/records.ts';
import type { PairSink } from './pair-row.ts';
import type { PairTable } from './pair-table.ts';

/** For each row, the column name of its first value. */
type Alignment = (row: number) => number;

/** Where a triangle was saved without its blanks, the rows' lengths show which one it is. */
function alignmentOf(rows: readonly TextRecord[], size: number): Alignment {
  const lengths = rows.map(({ cells }) => cells.length - 1);
  const isShifted = rows.length > 1 && lengths.every((length, row) => length === lengths[0] - row);
  return isShifted ? (row) => size - lengths[row] : () => 0;
}

/** A square or triangular matrix, whose rows start with their item. Without a header, the columns are the rows' items. */
export async function readPairMatrix(table: PairTable, sink: PairSink): Promise<string> {
  const { file, header } = table;
  const rows: TextRecord[] = [];
  for await (const records of table.records()) for (const record of records) rows.push(record);
  const rowNames = rows.map(({ cells }) => cells[0]);
  const named = header?.cells.slice(0, filledWidth(header.cells));
  // R leaves the corner out.
  const hasCorner = named && !(named[0] === rowNames[0] && named.length <= rows.length) && !rowNames.includes(named[0]);
  const names = named?.slice(hasCorner ? 1 : 0) ?? rowNames;
  for (const list of [names, rowNames]) {
    const twice = list.find((name, i) => list.indexOf(name) < i);
    if (twice !== undefined || list.includes(''))
      throw fileError(
        { file, line: header?.line },
        twice ? `the matrix names ${quote(twice)} twice.` : 'a row or column of the matrix has no name.',
      );
  }

  const startOf = alignmentOf(rows, names.length);
  const rowOf = new Map(rowNames.map((name, row) => [name, row]));
  // A triangle that is all zeros stands for blanks.
  const isFilled = { above: false, below: false };
  const visit = (take: (row: number, name: string, count: number, side?: keyof typeof isFilled) => void): void =>
    rows.forEach(({ line, cells }, row) => {
      if (startOf(row) + filledWidth(cells) - 1 > names.length)
        throw fileError(
          { file, line },
          `this row has more values than the matrix's ${plural(names.length, 'column')}.`,
        );
      for (let column = 1; column < cells.length; column++) {
        const count = table.count(cells[column], column, { file, line });
        if (count === undefined) continue;
        const name = names[startOf(row) + column - 1];
        const mirror = rowOf.get(name) ?? row;
        take(row, name, count, mirror === row ? undefined : mirror > row ? 'above' : 'below');
      }
    });
  visit((_row, _name, count, side) => {
    if (side && count > 0) isFilled[side] = true;
  });
  visit((row, name, count, side) => {
    if (!side || isFilled[side] || !(isFilled.above || isFilled.below))
      sink.pair({ key: rowNames[row] }, { key: name }, count, { file, line: rows[row].line });
  });
  for (const key of [...names, ...rowNames]) sink.item({ key }, { file, line: header?.line });
  return `a matrix of pair counts, ${rows.length} by ${names.length}`;
}
