// Scopus parts references with "; ", which also occurs inside them and, since 2026, between their authors.
import type { CitedWork, Reference } from '../literature/article.ts';
import { findDoi } from './identity.ts';
import { isNobody } from './person.ts';
import { leadingNames, type NameStyle } from './scopus-authors.ts';
import { splitList } from './values.ts';

const YEAR_LAST = /(?:^|, )\((\d{4})\)$/;
const YEAR_INSIDE = /(?:^| )\(((?:1\d|20)\d\d)\)(?:[ ,]+|$)/;
const PAGES = /^[Pp]p?\. ?(?=\S*\d|[ivxl]+\b)([^\s.–-]+)/;
const ENDS_WITH_PAGES = /(?:^|, )pp?\. [^\s,]+$/;
/** A volume or an issue: "45", "Vol. 45", "XX", "8694 LNCS", "2017-January", "PART 6". */
const NUMBERING =
  /^(?:vol(?:ume)?\.? ?)?(\d\S*(?: \S+)?|[A-Z]{1,2}\d\S*|[IVX]+|(?:part|sup\w*|no|issue)\.? ?\S*\d\S*)$/i;
const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\.?';
/** What stands among the numbers and is none: a month, an edition, or an abbreviation that lost its number. */
const FILLER = new RegExp(
  `^(?:${MONTH}(?:[-–/]${MONTH})?[ \\d]*|(?:\\p{L}|pp|vol|no|eds?)\\.?|\\d+(?:st|nd|rd|th) ed\\S*|ahead.of.print|in press)$`,
  'iu',
);

interface Entry {
  names: string[];
  rest: string;
}

/** "Title (2015) Source, 45 (2), pp. 1-9", or for a book "(2015) Title, , Publisher". */
function yearInsideWork(text: string): CitedWork {
  const year = YEAR_INSIDE.exec(text);
  if (!year) return { title: text.split(', , ')[0] };
  const parts = text
    .slice(year.index + year[0].length)
    .split(/\.? ?, , |\. , /)[0]
    .split(', ');
  const end = parts.findIndex((part, i) => PAGES.test(part) || (i > 0 && /^\(?\d+\b(?!\p{L})/u.test(part)));
  const numbers = end < 0 ? [] : parts.slice(end);
  return {
    year: year[1],
    title: text.slice(0, year.index),
    source: (end < 0 ? parts : parts.slice(0, end)).join(', '),
    volume: /^\d+/.exec(numbers[0] ?? '')?.[0],
    page: numbers.map((part) => PAGES.exec(part)?.[1]).find(Boolean),
  };
}

/** A part goes on from the one before it if it is in lower case, or closes a bracket that it did not open. */
function goesOn(part: string, at: number, parts: readonly string[]): boolean {
  return /^(?:\p{Ll}+ |&|[^(]*\))/u.test(part) || (at < parts.length - 1 && /^\p{Ll}+$/u.test(part));
}

/** "Title, Source, 45, 2, pp. 1-9, (2015)", or for a book "Title, (2015)". */
function yearLastWork(text: string, hasAuthors: boolean): CitedWork {
  const year = YEAR_LAST.exec(text);
  // Scopus leaves "p, 61" of "p. 61", and "135, May)" of "135 (May)".
  const mended = text
    .slice(0, year?.index)
    .replace(/, (pp?), (?=\d)/, ', $1. ')
    .replace(/(, \d+, \p{L}+)\)/u, '$1');
  const parts = splitList(mended, ', ');
  let page: string | undefined;
  let volume: string | undefined;
  for (let last = parts.at(-1); last; last = parts.at(-1)) {
    if (PAGES.test(last)) page = PAGES.exec(last)?.[1];
    else if (!FILLER.test(last)) {
      if (parts.length === 1 || !NUMBERING.test(last)) break;
      volume = NUMBERING.exec(last)?.[1];
    }
    parts.pop();
  }
  const start = Math.max(
    0,
    parts.findLastIndex((part, at) => !goesOn(part, at, parts)),
  );
  const isTitleOnly = start === 0 && (hasAuthors ? Boolean(page || volume) : !year);
  return {
    year: year?.[1],
    title: (start === 0 ? parts : parts.slice(0, start)).join(', '),
    source: isTitleOnly ? undefined : parts.slice(start).join(', '),
    volume,
    page,
  };
}

/** One list keeps to one style, so a title that looks like a name in another style is not taken for one. */
function styleOf(pieces: readonly string[]): NameStyle {
  const count = (test: (piece: string) => boolean): number => pieces.filter(test).length;
  const named = (style: NameStyle): number => count((piece) => leadingNames(piece, style).names.length > 0);
  const yearLast = count((piece) => YEAR_LAST.test(piece));
  const withComma = count((piece) => YEAR_INSIDE.test(piece)) > 2 * yearLast ? 'comma' : 'full';
  const spaced = named('space');
  return spaced > 0 && spaced >= named(withComma) ? 'space' : withComma;
}

/** A dated reference may stray from its list's style, if dotted initials leave no doubt that it starts with a name. */
function entryOf(piece: string, style: NameStyle): Entry {
  const entry = leadingNames(piece, style);
  if (entry.names.length > 0 || !YEAR_INSIDE.test(piece)) return entry;
  const other = leadingNames(piece, style === 'space' ? 'comma' : 'space');
  return other.names[0]?.endsWith('.') ? other : entry;
}

/** Whether a piece with no names is the rest of the entry before it. */
function continues({ names, rest }: Entry, piece: string, isYearInside: boolean): boolean {
  if (!rest || (!isYearInside && (YEAR_LAST.test(rest) || ENDS_WITH_PAGES.test(rest)))) return false;
  if (isYearInside && YEAR_INSIDE.test(rest)) return !YEAR_INSIDE.test(piece) && !/^https?:/.test(piece);
  return names.length > 0 || /^(?!https?:|undefined)\p{Ll}/u.test(piece);
}

function isOnlyNames({ names, rest }: Entry): boolean {
  return names.length > 0 && !rest;
}

/** Whether "; " parts authors too. In the other layouts commas do, and a reference may be nothing but names. */
function partsAuthors(pieces: readonly Entry[]): boolean {
  const lone = pieces.filter((piece) => isOnlyNames(piece) && piece.names.length === 1);
  return lone.length > pieces.filter(({ names }) => names.length > 1).length;
}

function sourceOf({ source = '' }: CitedWork): string | undefined {
  const name = source.replace(/^(?:in)?: /i, '');
  return isNobody(name) || FILLER.test(name) ? undefined : name;
}

function referenceOf({ names, rest }: Entry, isYearInside: boolean): Reference {
  return {
    authors: () => names,
    work: () => {
      const work = isYearInside ? yearInsideWork(rest) : yearLastWork(rest, names.length > 0);
      return { ...work, source: sourceOf(work), doi: findDoi(rest) };
    },
  };
}

export function scopusReferences(list: string): Reference[] {
  const pieces = splitList(list, /;(?:\s|$)/);
  const style = styleOf(pieces);
  const isYearInside = style === 'comma';
  const entries: Entry[] = [];
  const parsed = pieces.map((piece) => entryOf(piece, style));
  const joinsNames = partsAuthors(parsed);
  for (const [i, piece] of pieces.entries()) {
    const entry = parsed[i];
    const last = entries.at(-1);
    if (last && joinsNames && isOnlyNames(last)) {
      last.names.push(...entry.names);
      last.rest = entry.rest;
    } else if (last && entry.names.length === 0 && continues(last, piece, isYearInside)) last.rest += `; ${piece}`;
    else entries.push(entry);
  }
  return entries.map((entry) => referenceOf(entry, isYearInside));
}
