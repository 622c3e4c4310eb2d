import type { Place } from '../../corpus/errors.ts';
import { idPrefix, itemName } from '../../corpus/item.ts';
import { detach, fold } from '../../corpus/text.ts';
import type { ItemIds } from '../item-ids.ts';
import type { Content, Term } from './article.ts';
import { CHECK_TAGS } from './check-tags.ts';

/** Adds one field of a record to its items. */
export type FieldReader = (items: number[], content: Content, place: Place) => void;

/** XML keys a term by its id, since names change. MEDLINE text has names only, so each name is an alias of its id. */
function terms(type: string, termsOf: (content: Content) => Term[]): (ids: ItemIds) => FieldReader {
  return (ids) => {
    const { names } = ids;
    const numberOf = ids.ofType(type);
    const prefix = idPrefix(type);
    return (items, content, place) => {
      for (const { name, id } of termsOf(content)) {
        if (!name) continue;
        const known = ids.ids.length;
        const number = numberOf(id ?? itemName(names.canonical(prefix + name)).key, place);
        const item = ids.ids[number];
        items.push(number);
        if (number < known && (!id || names.labelOf(item) === name)) continue;
        if (CHECK_TAGS.has(name)) names.describe(item, { stop: true });
        if (!id) continue;
        names.describe(item, { label: detach(name) });
        names.addAlias(detach(item.slice(0, -id.length) + name), item);
      }
    };
  };
}

/** Case, accents and dots fold, and the usual spelling becomes the label. */
function freeNames(type: string, namesOf: (content: Content) => string[]): (ids: ItemIds) => FieldReader {
  return (ids) => {
    const numberOf = ids.ofType(type);
    return (items, content, place) => {
      for (const name of namesOf(content)) {
        const key = fold(name).replaceAll('.', '').trim();
        if (!key) continue;
        items.push(numberOf(key, place));
        ids.names.suggestLabel(ids.ids[items[items.length - 1]], name);
      }
    };
  };
}

function entities(ids: ItemIds): FieldReader {
  return (items, content, place) => {
    for (const { type, id, name } of content.entities()) {
      items.push(ids.ofType(type)(id, place));
      ids.names.suggestLabel(ids.ids[items[items.length - 1]], name);
    }
  };
}

export const FIELDS: Record<string, (ids: ItemIds) => FieldReader> = {
  mesh: terms('mesh', (content) => content.mesh()),
  'major-mesh': terms('major-mesh', (content) => content.mesh().filter(({ isMajor }) => isMajor)),
  chemicals: terms('chemicals', (content) => content.chemicals()),
  keywords: freeNames('keywords', (content) => content.keywords()),
  authors: freeNames('authors', (content) => content.authors()),
  entities,
};
