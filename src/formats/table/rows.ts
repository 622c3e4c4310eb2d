import { fileError, type Place } from '../../corpus/errors.ts';
import { DEFAULT_TYPE } from '../../corpus/item.ts';
import { grouped, plural, quote } from '../../corpus/text.ts';
import { MAX_UNIT_ID_BYTES } from '../../corpus/unit.ts';
import type { UnitRow } from '../input-file.ts';
import type { ItemIds, NumberOf } from '../item-ids.ts';
import { type TermFinder, termReader } from '../text/terms.ts';
import type { DateReader } from './dates.ts';
import { checkIsNoList } from './detect-separator.ts';
import { filledWidth, sameRow } from './header.ts';
import type { Layout } from './layout.ts';
import type { TextRecord } from './records.ts';

export function isData(
  { line, cells }: TextRecord,
  { firstLine, header }: Pick<Layout, 'firstLine' | 'header'>,
): boolean {
  // Files that were joined end to end repeat their header.
  return line >= firstLine && !(header && sameRow(cells, header.cells));
}

function textOf(cell = ''): string {
  return cell === 'NULL' ? '' : cell;
}

function addItems(
  items: number[],
  cell: string,
  separator: string | undefined,
  numberOf: NumberOf,
  place: Place,
): void {
  for (const part of separator ? cell.split(separator) : [cell]) {
    const key = textOf(part.trim());
    if (key) items.push(numberOf(key, place));
  }
}

type ItemReader = (cells: readonly string[], place: Place) => number[];

function basketItems({ unit, date, label, delimiter, separator, header, firstItem }: Layout, ids: ItemIds): ItemReader {
  const numberOf = ids.ofType(DEFAULT_TYPE);
  return (cells, place) => {
    const items: number[] = [];
    for (let column = firstItem; column < cells.length; column++) {
      if (column === unit || column === date || column === label) continue;
      const cell = cells[column];
      // R pads the shorter baskets under its header.
      if (header && cell === 'NA') continue;
      if (cell.includes('\n') && cell.includes(delimiter)) {
        throw fileError(place, 'a quote opens an item here and runs on over other baskets. Close or remove the quote.');
      }
      addItems(items, cell, separator, numberOf, place);
    }
    return items;
  };
}

/** A stray quote and a later one, as in `12"`, make one cell of the rows between them. Its lines are then whole rows. */
function swallowsRows(cell: string, column: number, { delimiter, width }: Layout): boolean {
  if (!cell.includes('\n') || (delimiter === ',' && !/\d$/.test(cell))) return false;
  const lines = `${delimiter.repeat(column)}${cell}${delimiter.repeat(Math.max(0, width - 1 - column))}`.split(/\n+/);
  return width > 1 && lines.every((line) => line.split(delimiter).length === width);
}

function tableItems(layout: Layout, ids: ItemIds): ItemReader {
  const { unit = 0, date = 0, label = 0, width, delimiter } = layout;
  const columns = layout.items.map((column) => ({ ...column, numberOf: ids.ofType(column.type ?? DEFAULT_TYPE) }));
  const needed = 1 + Math.max(unit, date, label, ...layout.text, ...columns.map(({ column }) => column));
  return (cells, place) => {
    if (cells.length < needed) {
      throw fileError(
        place,
        `column ${needed} is missing: this row has ${plural(cells.length, 'cell')}, and the table ${plural(width, 'column')}.`,
      );
    }
    if (cells.length > width && filledWidth(cells) > width) {
      throw fileError(
        place,
        `this row has ${filledWidth(cells)} cells, and the table ${plural(width, 'column')}. Put quotes around a cell that holds ${quote(delimiter)}, or add --format baskets.`,
      );
    }
    if (cells.some((cell, column) => swallowsRows(cell, column, layout))) {
      throw fileError(place, 'a quote opens a cell here and runs on over other rows. Close or remove the quote.');
    }
    const items: number[] = [];
    for (const { column, separator, isUndecided, numberOf } of columns) {
      if (isUndecided) checkIsNoList(cells[column], place);
      addItems(items, cells[column], separator, numberOf, place);
    }
    return items;
  };
}

export function rowReader(
  file: string,
  layout: Layout,
  ids: ItemIds,
  dates: DateReader,
  findTerms?: TermFinder,
): (record: TextRecord) => UnitRow {
  const itemsOf = (layout.format === 'baskets' ? basketItems : tableItems)(layout, ids);
  const addTerms = findTerms && termReader(findTerms, ids);
  return ({ line, cells }) => {
    const place = { file, line };
    const items = itemsOf(cells, place);
    for (const column of layout.text) addTerms?.(items, textOf(cells[column]), place);
    const id = layout.unit === undefined ? undefined : textOf(cells[layout.unit]);
    if (id && Buffer.byteLength(id) > MAX_UNIT_ID_BYTES) {
      throw fileError(
        place,
        `the id ${quote(id)} is over ${grouped(MAX_UNIT_ID_BYTES)} bytes long. Check --unit.`,
        'LIMIT_EXCEEDED',
      );
    }
    const label = (layout.label !== undefined && textOf(cells[layout.label])) || undefined;
    const date = layout.date === undefined || id === '' ? undefined : dates.read(cells[layout.date] ?? '', place);
    return { line, cells, id, label, date, items };
  };
}
