import type { Limits } from '../../corpus/limits.ts';
import { compareText } from '../../corpus/text.ts';
import type { InputFile, RowCounts, UnitRow } from '../input-file.ts';
import type { ItemIds } from '../item-ids.ts';
import type { Source } from '../source.ts';
import type { TermFinder } from '../text/terms.ts';
import { DateReader, type DayOrder, dayOrderShownBy } from './dates.ts';
import { describe } from './describe.ts';
import type { Layout } from './layout.ts';
import { agreedMark, NumberReader } from './number-reader.ts';
import { readRecords, type TextRecord } from './records.ts';
import { isData, rowReader } from './rows.ts';

/** A file whose layout is known. */
export class TableFile implements InputFile {
  readonly kind = 'tables';
  dateHints: { pattern?: string; order?: DayOrder } = {};
  rowCounts?: RowCounts;

  constructor(
    readonly source: Source,
    readonly layout: Layout,
    private readonly limits: Limits,
    private readonly findTerms?: TermFinder,
  ) {}

  get hasIds(): boolean {
    return this.layout.unit !== undefined;
  }

  get reading(): string {
    return describe(this);
  }

  get doubt(): string | undefined {
    return this.layout.doubts.join(' ') || undefined;
  }

  async *rows(ids: ItemIds, onBytes: (count: number) => void): AsyncIterable<UnitRow[]> {
    this.rowCounts = { skipped: 0, zeroWeights: 0, blankWeights: 0 };
    const read = rowReader(this.source.path, this.layout, {
      ids,
      dates: new DateReader(this.dateHints),
      numbers: new NumberReader(this.layout.numbers),
      counts: this.rowCounts,
      findTerms: this.findTerms,
    });
    for await (const records of this.records(onBytes)) yield records.map(read).filter((row) => row !== undefined);
  }

  /** Reads ahead until a date such as 25/03/2020 settles the order, or one in another spelling shows there is no need. */
  async findDayOrder(): Promise<DayOrder | undefined> {
    const { date } = this.layout;
    if (date === undefined) return undefined;
    let isUnclear = false;
    for await (const records of this.records()) {
      for (const { cells } of records) {
        const shown = dayOrderShownBy(cells[date] ?? '');
        if (shown === 'unclear') isUnclear = true;
        else if (shown) return shown;
      }
      if (!isUnclear && records.some(({ cells }) => /\d/.test(cells[date] ?? ''))) break;
    }
    return undefined;
  }

  private async *records(onBytes?: (count: number) => void): AsyncIterable<TextRecord[]> {
    const { delimiter, keepsBlankRows } = this.layout;
    for await (const records of readRecords(this.source, delimiter, this.limits, onBytes, keepsBlankRows)) {
      yield records.filter((record) => isData(record, this.layout));
    }
  }
}

/** A file whose own dates do not show their order follows the job's other files, if those agree. */
async function settleDayOrders(files: readonly TableFile[]): Promise<void> {
  for (const file of files) file.dateHints.order = await file.findDayOrder();
  const orders = new Set(files.flatMap(({ dateHints }) => dateHints.order ?? []));
  if (orders.size === 1) for (const file of files) [file.dateHints.order] = orders;
}

/** One entry of --items is one type, though the parts of a split file have a header in the first only. */
function shareTypes(files: readonly TableFile[]): void {
  const tables = files
    .map(({ layout }) => layout)
    .filter(({ format, items }) => format === 'table' && items.length > 0);
  const [named] = tables
    .filter(({ header }) => header)
    .sort((a, b) => compareText(`${a.items[0].type}`, `${b.items[0].type}`));
  for (const { items } of named ? tables : [])
    for (const [i, column] of items.entries()) column.type = named.items[i].type;
}

/** A file whose own numbers do not show their decimal mark follows the others with its delimiter, if those agree. */
function shareDecimalMarks(files: readonly TableFile[]): void {
  const layouts = files.map(({ layout }) => layout);
  for (const delimiter of new Set(layouts.map((layout) => layout.delimiter))) {
    const hints = layouts.filter((layout) => layout.delimiter === delimiter).map(({ numbers }) => numbers);
    const mark = agreedMark(hints.map((numbers) => numbers.mark));
    for (const numbers of hints) numbers.mark ??= mark;
  }
}

/** Settles what a job's tables must agree on. */
export async function reconcileTables(files: readonly TableFile[], datePattern: string | undefined): Promise<void> {
  shareTypes(files);
  shareDecimalMarks(files);
  if (datePattern) for (const file of files) file.dateHints.pattern = datePattern;
  else await settleDayOrders(files);
}
