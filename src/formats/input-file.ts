import { badInput } from '../corpus/errors.ts';
import type { Limits } from '../corpus/limits.ts';
import { compareText, quote } from '../corpus/text.ts';
import { DateReader, type DayOrder, datePattern, dayOrderShownBy } from './dates.ts';
import type { ItemIds } from './item-ids.ts';
import { detectLayout, type Layout } from './layout.ts';
import type { ReadOptions } from './options.ts';
import { readRecords, type TextRecord } from './records.ts';
import { isData, rowReader, type UnitRow } from './rows.ts';
import { Sample } from './sample.ts';
import { isEncoding, openSource, type Source } from './source.ts';

/** A file whose layout is known. */
export class InputFile {
  dateHints: { pattern?: string; order?: DayOrder } = {};

  constructor(
    readonly source: Source,
    readonly layout: Layout,
    private readonly limits: Limits,
  ) {}

  async *rows(ids: ItemIds, onBytes: (count: number) => void): AsyncIterable<UnitRow[]> {
    const read = rowReader(this.source.path, this.layout, ids, new DateReader(this.dateHints));
    for await (const records of this.records(onBytes)) yield records.map(read);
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
    for await (const records of readRecords(this.source, this.layout.delimiter, this.limits, onBytes)) {
      yield records.filter((record) => isData(record, this.layout));
    }
  }
}

/** A file whose own dates do not show their order follows the job's other files, if those agree. */
async function settleDayOrders(files: readonly InputFile[]): Promise<void> {
  for (const file of files) file.dateHints.order = await file.findDayOrder();
  const orders = new Set(files.flatMap(({ dateHints }) => dateHints.order ?? []));
  if (orders.size === 1) for (const file of files) [file.dateHints.order] = orders;
}

/** One entry of --items is one type, though the parts of a split file have a header in the first only. */
function shareTypes(files: readonly InputFile[]): void {
  const tables = files.map(({ layout }) => layout).filter(({ items }) => items.length > 0);
  const [named] = tables
    .filter(({ header }) => header)
    .sort((a, b) => compareText(`${a.items[0].type}`, `${b.items[0].type}`));
  for (const { items } of named ? tables : [])
    for (const [i, column] of items.entries()) column.type = named.items[i].type;
}

export async function openFiles(
  paths: readonly string[],
  options: ReadOptions,
  limits: Limits,
): Promise<{ files: InputFile[]; empty: string[] }> {
  const { encoding, dateFormat } = options;
  if (encoding !== undefined && !isEncoding(encoding))
    throw badInput(`--encoding ${quote(encoding)} is not an encoding such as utf-8 or shift_jis.`);
  const pattern = dateFormat === undefined ? undefined : datePattern(dateFormat);
  const files: InputFile[] = [];
  const empty: string[] = [];
  for (const path of paths) {
    const source = await openSource(path, encoding);
    const layout = detectLayout(await Sample.of(source, limits), options);
    if (layout) files.push(new InputFile(source, layout, limits));
    else empty.push(path);
  }
  shareTypes(files);
  if (pattern) for (const file of files) file.dateHints.pattern = pattern;
  else await settleDayOrders(files);
  return { files, empty };
}
