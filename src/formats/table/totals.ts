import type { Place } from '../../corpus/errors.ts';
import { quote } from '../../corpus/text.ts';
import { missingFlags } from '../missing-flags.ts';
import type { Layout } from './layout.ts';

/** What spreadsheets and pivot tables call their margins. */
export function namesTotal(text: string): boolean {
  return /^(?:(?:grand )?totals?|sum|all):?$/i.test(text);
}

/** Turns away a wide table's row of totals, which would be a unit that holds every item. */
export function totalsCheck({
  unit,
  label,
  names,
}: Layout): (cells: readonly string[], counts: readonly number[], place: Place) => void {
  const column = unit ?? label;
  let above = 0;
  return (cells, counts, place) => {
    if (column === undefined) return;
    const sum = counts.reduce((total, count) => total + count, 0);
    // Totals may be rounded, and may cover rows that --where skips.
    if (above > 0 && sum >= 0.99 * above && namesTotal(cells[column])) {
      const condition = `${names?.[column] || column + 1}!=${cells[column]}`;
      throw missingFlags(
        place,
        `the row ${quote(cells[column])} adds up those above it. Skip it with --where '${condition}'.`,
        [{ where: [condition] }],
      );
    }
    above += sum;
  };
}
