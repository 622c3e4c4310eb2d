import { plural, quote } from '../../corpus/text.ts';
import type { Source } from '../source.ts';
import type { DayOrder } from './dates.ts';
import type { Layout } from './layout.ts';

interface Described {
  layout: Layout;
  source: Source;
  dateHints: { order?: DayOrder };
}

/** How a file was understood, in one line. */
export function describe({ layout, source, dateHints }: Described): string {
  const { format, delimiter, header } = layout;
  const name = (column: number): string =>
    header?.cells[column] ? quote(header.cells[column]) : `column ${column + 1}`;
  const roles = (['unit', 'date', 'label'] as const).flatMap((role) => {
    const column = layout[role];
    return column === undefined ? [] : `${role} from ${name(column)}`;
  });
  const items = layout.items.map(
    ({ column, separator }) => `items from ${name(column)}${separator ? ` split at ${quote(separator)}` : ''}`,
  );
  return [
    format,
    `delimiter ${quote(delimiter)}`,
    header ? `header on line ${header.line}` : 'no header',
    layout.notes > 0 && `${plural(layout.notes, 'row')} of notes skipped`,
    ...roles,
    ...items,
    ...layout.text.map((column) => `words and phrases from ${name(column)}`),
    layout.firstItem > 0 && `items from ${name(layout.firstItem)} on`,
    dateHints.order && `dates with the ${dateHints.order}`,
    source.encoding !== 'utf-8' && source.encoding,
  ]
    .filter(Boolean)
    .join(', ');
}
