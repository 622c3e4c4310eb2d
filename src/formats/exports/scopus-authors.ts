import { isInitials, isNobody, isOrganisation, isParticle, isSuffix } from './person.ts';
import { splitList } from './values.ts';

const NAME_WORD = /^(?:\p{Ll}{1,3}['’-]?)?\p{Lu}[\p{L}\p{M}'’\u2010-]*$/u;
/** Words before a letter that make no name: "Vitamin D", "Washington D.C.". */
const LETTERED =
  /^(?:(?:Part|Vol|Volume|Series|Section|Appendix|Annex|Phase|Type|Vitamin|Hepatitis) |Washington,? D\.?C)/;
const MOST_WORDS = 5;

function areInitials(text: string): boolean {
  return text.split(' ').every(isInitials);
}

function isSurname(text: string): boolean {
  const words = text.split(' ');
  const fits = (word: string): boolean =>
    NAME_WORD.test(word) || isParticle(word) || isSuffix(word) || /^[deiy]o?$/.test(word);
  return words.length <= MOST_WORDS && words.every(fits) && (words.length === 1 || !isOrganisation(text));
}

/** "Roe P.F." as "Roe, P.F.". */
function initialledName(part: string): string | undefined {
  const words = part.split(' ');
  let start = words.length;
  while (start > 1 && (isInitials(words[start - 1]) || isSuffix(words[start - 1]))) start--;
  const surname = words.slice(0, start).join(' ');
  if (start === words.length || LETTERED.test(part) || !isSurname(surname)) return undefined;
  return `${surname}, ${words.slice(start).join(' ')}`;
}

/** How a list of references writes names: "Roe, P.F.", "Roe P.F." or "Roe, Peter F.". */
export type NameStyle = 'comma' | 'space' | 'full';

/** Each gives the name that starts at a part of a reference, and the number of parts that it takes. */
const NAME_READERS: Record<NameStyle, (parts: readonly string[], at: number) => [string | undefined, number]> = {
  space: (parts, at) => [initialledName(parts[at]), 1],
  comma: (parts, at) => {
    const length = isSuffix(parts[at + 1]) && areInitials(parts[at + 2] ?? '') ? 3 : 2;
    const given = parts[at + length - 1] ?? '';
    const name = `${parts[at]}, ${given}`;
    const isName =
      areInitials(given.replace(/^\p{Lu}\p{Ll}+ (?=\p{Lu}\.)/u, '')) && isSurname(parts[at]) && !LETTERED.test(name);
    return [isName ? name : undefined, length];
  },
  // This style names the first author only, and a title always follows.
  full: ([surname, given = '', title = ''], at) => {
    const names = given.split(' ').filter((word) => !isInitials(word));
    const isGiven = given !== '' && (names.length === 0 || (isSurname(names.join(' ')) && !isOrganisation(given)));
    const hasTitle = /\p{L}{3}/u.test(title) && !/^pp?\. /.test(title);
    const isName = at === 0 && isGiven && isSurname(surname) && (hasTitle || names.length === 0);
    return [isName ? `${surname}, ${given}` : undefined, 2];
  },
};

/** The names at the start of a reference, each as "Surname, Given", and the text after them. */
export function leadingNames(text: string, style: NameStyle): { names: string[]; rest: string } {
  const parts = text.split(/, ?/);
  const names: string[] = [];
  let at = 0;
  while (at < parts.length) {
    if (/^(?:et al|anon(?:ymous)?|undefined)\.?$/i.test(parts[at]) || (at > 0 && isSuffix(parts[at]))) {
      at++;
      continue;
    }
    const [name, length] = NAME_READERS[style](parts, at);
    if (!name) break;
    if (!isNobody(name)) names.push(name);
    at += length;
  }
  return { names, rest: parts.slice(at).join(', ') };
}

/** The column Authors: "Roe J.C., Doe R.", "Roe J.C.; Doe R." or "J.C., Roe, Jane C.; R., Doe, Ray". */
export function scopusAuthors(cell: string): string[] {
  const names = splitList(cell).flatMap((entry) => {
    const parts = splitList(entry, ',');
    if (parts.length > 1 && /\.$/.test(parts[0]) && areInitials(parts[0])) return parts.slice(1).join(', ');
    if (cell.includes(';') || !parts.some((part) => part.endsWith('.'))) return entry;
    const grouped: string[] = [];
    for (const part of parts) {
      if (grouped.length > 0 && (areInitials(part) || isSuffix(part))) grouped[grouped.length - 1] += `, ${part}`;
      else grouped.push(part);
    }
    return grouped;
  });
  return names.map((name) => name.replace(/^[^,]+/, (start) => initialledName(start) ?? start));
}
