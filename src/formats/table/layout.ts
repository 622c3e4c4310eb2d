import { fileError } from '../../corpus/errors.ts';
import type { ReadOptions, TableFormat } from '../options.ts';
import { Columns } from './columns.ts';
import { detectDelimiter } from './detect-delimiter.ts';
import { detectFormat } from './detect-format.ts';
import { detectSeparator, type Lists } from './detect-separator.ts';
import { findTop } from './find-top.ts';
import { commonest } from './header.ts';
import type { TextRecord } from './records.ts';
import type { Sample } from './sample.ts';

export interface ItemColumn extends Lists {
  column: number;
  type?: string;
}

/** How one file is read. Columns count from 0. */
export interface Layout {
  format: TableFormat;
  delimiter: string;
  header?: TextRecord;
  /** Nothing but its place shows that the header is one. */
  isHeaderAssumed?: boolean;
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
  /** The columns to take words and phrases from. */
  text: number[];
  /** For baskets: the column where their items start, and what parts a list in a cell. */
  firstItem: number;
  separator?: string;
}

/** Undefined for a file with no rows of data. */
export function detectLayout(sample: Sample, given: ReadOptions): Layout | undefined {
  if (!sample.text.trim()) return undefined;
  const { file } = sample;
  const delimiter = given.delimiter ?? detectDelimiter(sample, given);
  const records = sample.records(delimiter);
  if (records.length === 0) return undefined;
  const format = (given.format as TableFormat | undefined) ?? detectFormat(file, records, delimiter, given);
  if (format === 'baskets' && (given.items || given.text))
    throw fileError({ file }, 'baskets take no --items or --text: every other cell is an item.');

  const top = findTop(records, format, given);
  const header = top.header === undefined ? undefined : records[top.header];
  const data = records.slice(top.data);
  const widths = data.map(({ cells }) => cells.length);
  const names = given.columns ?? header?.cells;
  const width = names?.length ?? (format === 'baskets' ? Math.max(...widths) : commonest(widths));
  const columns = new Columns({ file, line: (header ?? records[0]).line }, names, width);

  const options = format === 'table' && !given.items && !given.text ? columns.infer(given) : given;
  const [unit, date, label] = (['unit', 'date', 'label'] as const).map((role) => {
    const column = options[role];
    return column === undefined ? undefined : columns.find(role, column);
  });
  const items = (options.items ?? []).map((name, _, all): ItemColumn => {
    const column = columns.find('items', name);
    const lists =
      options.separator === undefined ? detectSeparator(file, data, column, unit) : { separator: options.separator };
    return { ...lists, column, type: columns.typeOf(name, column, all.length === 1) };
  });
  const text = (options.text ?? []).map((name) => columns.find('text', name));
  if (data.length === 0) return undefined;
  if (items.length === 1 && text.length === 0 && unit === undefined && !items[0].separator) {
    throw fileError(
      { file },
      "every row would be a unit of one item. Name the unit's column with --unit, or what parts a list with --separator.",
    );
  }
  return {
    format,
    delimiter,
    header,
    isHeaderAssumed: top.isAssumed,
    firstItem: top.firstItem ?? 0,
    firstLine: data[0].line,
    notes: top.data - (header ? 1 : 0),
    width,
    unit,
    date,
    label,
    items,
    text,
    separator: given.separator,
  };
}
