import { itemId } from '../../corpus/item.ts';
import { detach } from '../../corpus/text.ts';
import type { ItemIds } from '../item-ids.ts';
import type { CitedWork, FieldReader } from '../literature/article.ts';
import type { ReadOptions } from '../options.ts';
import type { Spelling } from '../source-names.ts';
import { citedAuthorKey, isLocated, sourceKey, workKey } from './keys.ts';
import { initialsOf, isNobody, type Person, parsePerson } from './person.ts';

const LONGEST_NAME = 200;
const LONGEST_LABEL = 300;

/** For each job, what became of each name as written. A few names make up most references. */
const KNOWN_NAMES = new WeakMap<ItemIds, Map<string, { number: number; spelling: Spelling } | null>>();

function shortName(person: Person): string {
  return `${person.surname} ${initialsOf(person)}`.trimEnd();
}

function isAuthor(name: string): boolean {
  return name.length <= LONGEST_NAME && !isNobody(name);
}

export function citedAuthors(ids: ItemIds, { exactNames, allCitedAuthors }: ReadOptions): FieldReader {
  const numberOf = ids.ofType('cited-authors');
  const known = KNOWN_NAMES.get(ids) ?? new Map();
  KNOWN_NAMES.set(ids, known);
  return (items, content, place) => {
    for (const reference of content.references?.() ?? []) {
      for (const written of reference.authors()) {
        let found = known.get(written);
        if (found === undefined) {
          const name = detach(written);
          const person = parsePerson(name);
          const key = isAuthor(name) && (exactNames ? name.toLowerCase() : citedAuthorKey(person));
          const number = key ? numberOf(key, place) : -1;
          const label = exactNames ? name : shortName(person);
          found = key ? { number, spelling: ids.names.spelling(ids.ids[number], label, person.given !== '') } : null;
          known.set(name, found);
        }
        if (found) {
          found.spelling.count++;
          items.push(found.number);
        }
        if (!allCitedAuthors) break;
      }
    }
  };
}

function workLabel(author: string | undefined, work: CitedWork): string {
  const { year, title, source, volume, page, doi } = work;
  const name = (isLocated(work) ? source || title : title || source)?.slice(0, LONGEST_LABEL);
  const parts = [author && shortName(parsePerson(author)), year, name, volume && `V${volume}`, page && `P${page}`];
  return [...parts, doi && !isLocated(work) && `DOI ${doi}`].filter(Boolean).join(', ');
}

/** A DOI is the key where there is one, and the work's place in its journal is then an alias of it. */
export function citedWorks(ids: ItemIds): FieldReader {
  const type = 'cited-works';
  const numberOf = ids.ofType(type);
  return (items, content, place) => {
    for (const reference of content.references?.() ?? []) {
      const work = reference.work();
      const author = reference.authors().find(isAuthor);
      const described = workKey(author, work);
      const key = work.id ?? work.doi ?? described;
      if (!key) continue;
      const number = numberOf(key, place);
      const item = ids.ids[number];
      items.push(number);
      if (!work.id) ids.names.suggestLabel(item, workLabel(author, work), true);
      if (work.doi && described && isLocated(work))
        ids.names.claimAlias(detach(itemId({ type, key: described })), item);
    }
  };
}

export function citedSources(ids: ItemIds, { exactNames }: ReadOptions): FieldReader {
  const numberOf = ids.ofType('cited-sources');
  return (items, content, place) => {
    for (const reference of content.references?.() ?? []) {
      const source = reference.work().source?.slice(0, LONGEST_LABEL) ?? '';
      const key = exactNames ? source.toLowerCase() : sourceKey(source);
      if (!key) continue;
      items.push(numberOf(key, place));
      ids.names.suggestLabel(ids.ids[items[items.length - 1]], source);
    }
  };
}
