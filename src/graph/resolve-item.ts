import { UserError } from '../corpus/errors.ts';
import { idPrefix, itemId } from '../corpus/item.ts';
import { didYouMean, MOST_SUGGESTIONS, nearNames } from '../corpus/suggest.ts';
import { detach, looseName, quote } from '../corpus/text.ts';
import type { Catalog } from './catalog.ts';
import type { Meter } from './meter.ts';
import { searchItems } from './search-items.ts';

const LONGEST_REMEMBERED = 100;
const STEPS_PER_COMPARISON = 100;

/** The items that a reference names, at the first of these levels that has any. */
export function matches(catalog: Catalog, ref: string): readonly number[] {
  const typed = (ref.includes(':') ? catalog.types : []).flatMap((type) => {
    const prefix = [idPrefix(type), `${type}:`].find((p) => looseName(ref.slice(0, p.length)) === looseName(p));
    return prefix ? { type, key: ref.slice(prefix.length), exact: ref.startsWith(prefix) } : [];
  });
  const ofType = (type: string, items: readonly number[]): number[] =>
    items.filter((item) => catalog.name(item).type === type);
  const levels: (() => readonly number[])[] = [
    () => typed.flatMap((name) => (name.exact ? (catalog.find(name) ?? []) : [])),
    () => catalog.findExactly(ref),
    () => typed.flatMap(({ type, key }) => ofType(type, catalog.findExactly(key))),
    () => typed.flatMap(({ type, key }) => ofType(type, catalog.findLoosely(key))),
    () => catalog.findLoosely(ref),
  ];
  for (const level of levels) {
    const found = level();
    if (found.length > 0) return found;
  }
  return [];
}

/** The shortest text that names each item and no other. */
function refsOf(catalog: Catalog, items: readonly number[]): string[] {
  return items.slice(0, MOST_SUGGESTIONS).map((item) => {
    const found = matches(catalog, catalog.label(item));
    return found.length === 1 && found[0] === item ? catalog.label(item) : itemId(catalog.name(item));
  });
}

/** Undefined for an unknown reference; an ambiguous one is an error. */
export function findItem(catalog: Catalog, ref: string): number | undefined {
  const known = catalog.resolved.get(ref);
  if (known !== undefined) return known;
  const found = matches(catalog, ref.normalize('NFC'));
  if (found.length === 1 && ref.length <= LONGEST_REMEMBERED && catalog.resolved.size < catalog.size)
    catalog.resolved.set(detach(ref), found[0]);
  if (found.length <= 1) return found[0];
  const suggestions = refsOf(catalog, found);
  throw new UserError('AMBIGUOUS', `${quote(ref)} names ${found.length} items.${didYouMean(suggestions)}`, suggestions);
}

/** The error for an unknown reference, with near spellings first and then labels that hold its words. */
export function unknownItem(catalog: Catalog, counts: Uint32Array, meter: Meter, ref: string): UserError {
  meter.spend(catalog.size * STEPS_PER_COMPARISON);
  const type = catalog.types.find((name) => ref.startsWith(idPrefix(name)));
  const text = type === undefined ? ref : ref.slice(idPrefix(type).length);
  const holding = text.trim() ? searchItems(catalog, counts, meter, { text, limit: MOST_SUGGESTIONS }).top : [];
  const suggestions = refsOf(catalog, [...new Set([...nearNames(text, catalog.foldedLabels(), counts), ...holding])]);
  return new UserError('NOT_FOUND', `There is no item ${quote(ref)}.${didYouMean(suggestions)}`, suggestions);
}
