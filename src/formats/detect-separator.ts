import { fileError } from '../corpus/errors.ts';
import { quote } from '../corpus/text.ts';
import type { TextRecord } from './records.ts';

// Not the comma: too many single names hold one.
const CANDIDATES = [';', '|'];

/** What parts the list in a column's cells, if it holds lists. Units that have several rows need none. */
export function detectSeparator(
  file: string,
  records: readonly TextRecord[],
  column: number,
  unit?: number,
): string | undefined {
  const filled = records.filter(({ cells }) => cells[column]);
  const ids = unit === undefined ? filled.length : new Set(filled.map(({ cells }) => cells[unit])).size;
  const hasOneRowEach = ids >= 0.9 * filled.length;
  const [commonest] = CANDIDATES.map((separator) => ({
    separator,
    lists: filled.filter(({ cells }) => cells[column].includes(separator)),
  })).sort((a, b) => b.lists.length - a.lists.length);
  const { separator, lists } = commonest;
  const isCommon = lists.length >= filled.length / 3;

  if (lists.length === 0 || (!hasOneRowEach && !isCommon)) return undefined;
  if (hasOneRowEach && isCommon) return separator;
  throw fileError(
    { file, line: lists[0].line },
    `${quote(lists[0].cells[column])} could be one item or a list. Add --separator '${separator}' or --separator none.`,
  );
}
