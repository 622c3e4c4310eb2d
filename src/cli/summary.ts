import { itemName } from '../corpus/item.ts';
import { grouped, plural, quote } from '../corpus/text.ts';
import type { Unit } from '../corpus/unit.ts';
import type { Summary } from '../ingest/ingest.ts';

const ITEMS_SHOWN = 6;

/** One line for each way in which files were read. */
export function readingLines({ files }: Summary): string[] {
  return [...new Set(files.map(({ reading }) => reading))].map((reading) => {
    const [first, ...others] = files.filter((file) => file.reading === reading);
    return `${first.path}${others.length > 0 ? ` and ${plural(others.length, 'other file')}` : ''}: ${reading}`;
  });
}

export function contentLine({ added, replaced, unchanged, undated, items, memberships }: Summary): string {
  const units = added + replaced + unchanged;
  const withoutDate = undated > 0 && undated < units ? ` (${grouped(undated)} undated)` : '';
  return `${plural(units, 'unit')}${withoutDate}, ${plural(items, 'item')}, ${plural(memberships, 'membership')}`;
}

export function changeLine(summary: Summary): string {
  return (['added', 'replaced', 'unchanged', 'deleted'] as const)
    .map((fate) => `${grouped(summary[fate])} ${fate}`)
    .join(', ');
}

export function unitLine({ id, label, date, members }: Unit): string {
  const keys = members.slice(0, ITEMS_SHOWN).map((item) => quote(itemName(item).key));
  if (members.length > ITEMS_SHOWN) keys.push(`and ${grouped(members.length - ITEMS_SHOWN)} more`);
  return `  ${[quote(id), date, label && quote(label)].filter(Boolean).join(' ')}: ${keys.join(', ') || 'no items'}`;
}
