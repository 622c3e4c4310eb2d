import { fileError, type Place } from '../corpus/errors.ts';
import { DEFAULT_TYPE } from '../corpus/item.ts';
import { looseName, plural, quote } from '../corpus/text.ts';
import { detectDelimiter } from './detect-delimiter.ts';
import { detectFormat, hasNumberedHeader } from './detect-format.ts';
import { detectSeparator } from './detect-separator.ts';
import {
  columnsFor,
  commonest,
  firstFullRow,
  looksLikeData,
  type Role,
  rowWithKnownNames,
  rowWithNames,
} from './header.ts';
import { countNotes, isUnitsRow } from './notes.ts';
import { type Format, headerNames, isPosition, type ReadOptions } from './options.ts';
import type { TextRecord } from './records.ts';
import type { Sample } from './sample.ts';

export interface ItemColumn {
  column: number;
  type: string;
  separator?: string;
}

/** How one file is read. Columns count from 0. */
export interface Layout {
  format: Format;
  delimiter: string;
  header?: TextRecord;
  /** The line of the first row of data. */
  firstLine: number;
  /** Rows above it that are neither data nor the header. */
  notes: number;
  /** A table's number of columns. */
  width: number;
  unit?: number;
  date?: number;
  label?: number;
  /** Empty for baskets, in which every other cell is an item. */
  items: ItemColumn[];
  /** For baskets. */
  separator?: string;
}

/** The header's row if there is one, and the first row of data. */
function findTop(
  records: readonly TextRecord[],
  format: Format,
  options: ReadOptions,
): { header?: number; data: number } {
  const at = (header: number): { header: number; data: number } => ({
    header,
    data: header + (isUnitsRow(records[header + 1]) ? 2 : 1),
  });
  const headless = { data: countNotes(records) };
  const names = headerNames(options);
  if (options.header === false || options.columns) return headless;
  if (names.length > 0) {
    const { row, found } = rowWithNames(records, names);
    return at(found > 0 ? row : firstFullRow(records));
  }
  if (format === 'baskets') return hasNumberedHeader(records) ? at(0) : headless;
  const known = rowWithKnownNames(records);
  const top = known >= 0 ? known : firstFullRow(records);
  return looksLikeData(records, top) ? headless : at(top);
}

/** Turns the names and positions in options into columns. */
class Columns {
  constructor(
    private readonly place: Place,
    readonly names: readonly string[] | undefined,
    private readonly width: number,
  ) {}

  find(flag: Role, column: string): number {
    if (isPosition(column)) {
      if (Number(column) >= 1 && Number(column) <= this.width) return Number(column) - 1;
      throw fileError(
        this.place,
        `--${flag} asks for column ${column}, but the rows have ${plural(this.width, 'column')}, counted from 1.`,
      );
    }
    if (!this.names)
      throw fileError(
        this.place,
        `--${flag} names ${quote(column)}, but there is no header. Give a position or --columns.`,
      );
    const matching = (same: (name: string) => boolean): number[] =>
      this.names?.flatMap((name, i) => (same(name) ? i : [])) ?? [];
    const exact = matching((name) => name === column);
    const found = exact.length > 0 ? exact : matching((name) => looseName(name) === looseName(column));
    if (found.length === 1) return found[0];
    if (found.length > 1)
      throw fileError(this.place, `${found.length} columns are named ${quote(column)}. Give --${flag} a position.`);
    throw fileError(this.place, `there is no column ${quote(column)} for --${flag}. ${this.listing()}`);
  }

  /** With no --items, the header has to make the columns plain. */
  infer(options: ReadOptions): ReadOptions {
    const names = this.names ?? [];
    const only = (role: Role): string | undefined => {
      const found = columnsFor(role, names);
      return found.length === 1 ? String(found[0] + 1) : undefined;
    };
    const isPair = this.width === 2 && options.separator === undefined;
    const otherThan = (column: string | undefined): string | undefined =>
      isPair && column !== undefined ? String(2 - this.find('unit', column)) : undefined;
    const items = only('items') ?? otherThan(options.unit ?? only('unit'));
    const unit = options.unit ?? only('unit') ?? (only('label') ? undefined : otherThan(items));
    if (items === undefined || (unit === undefined && columnsFor('unit', names).length > 1)) {
      throw fileError(
        this.place,
        `say which column holds the items with --items, and which the unit's id with --unit. ${this.listing()}`,
      );
    }
    return {
      ...options,
      items: [items],
      unit,
      date: options.date ?? only('date'),
      label: options.label ?? only('label'),
    };
  }

  /** The same value in two columns is two items, so each column has a type of its own. */
  typeOf(given: string, column: number, isOnly: boolean): string {
    if (!isPosition(given)) return given.trim().normalize('NFC');
    return this.names?.[column] || (isOnly ? DEFAULT_TYPE : `column${column + 1}`);
  }

  private listing(): string {
    return this.names
      ? `The columns are ${this.names.filter(Boolean).slice(0, 40).map(quote).join(', ')}.`
      : `There are ${plural(this.width, 'column')}.`;
  }
}

/** Undefined for a file with no rows of data. */
export function detectLayout(sample: Sample, given: ReadOptions): Layout | undefined {
  if (!sample.text.trim()) return undefined;
  const { file } = sample;
  const delimiter = given.delimiter ?? detectDelimiter(sample, given);
  const records = sample.records(delimiter);
  if (records.length === 0) return undefined;
  const format = given.format ?? detectFormat(file, records, delimiter, given);
  if (format === 'baskets' && given.items)
    throw fileError({ file }, 'baskets take no --items: every other cell is an item.');

  const top = findTop(records, format, given);
  const header = top.header === undefined ? undefined : records[top.header];
  const data = records.slice(top.data);
  const widths = data.map(({ cells }) => cells.length);
  const names = given.columns ?? header?.cells;
  const width = names?.length ?? (format === 'baskets' ? Math.max(...widths) : commonest(widths));
  const columns = new Columns({ file, line: (header ?? records[0]).line }, names, width);

  const options = format === 'table' && !given.items ? columns.infer(given) : given;
  const [unit, date, label] = (['unit', 'date', 'label'] as const).map((role) => {
    const column = options[role];
    return column === undefined ? undefined : columns.find(role, column);
  });
  const items = (options.items ?? []).map((name, _, all): ItemColumn => {
    const column = columns.find('items', name);
    const separator = options.separator ?? detectSeparator(file, data, column, unit);
    return { column, type: columns.typeOf(name, column, all.length === 1), separator: separator || undefined };
  });
  if (data.length === 0) return undefined;
  if (items.length === 1 && unit === undefined && !items[0].separator) {
    throw fileError(
      { file },
      "every row would be a unit of one item. Name the unit's column with --unit, or what parts a list with --separator.",
    );
  }
  return {
    format,
    delimiter,
    header,
    firstLine: data[0].line,
    notes: top.data - (header ? 1 : 0),
    width,
    unit,
    date,
    label,
    items,
    separator: given.separator,
  };
}
