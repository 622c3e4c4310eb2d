// Scopus parts references with "; ", which also occurs inside them and, since 2026, between their authors.
import type { CitedWork, Reference } from '../literature/article.ts';
import { findDoi } from './identity.ts';
import { isNobody } from './person.ts';
import { leadingNames, type NameStyle } from './scopus-authors.ts';
import { splitList } from './values.ts';

const YEAR_LAST = /(?:^|, )\((\d{4})\)$/;
const YEAR_INSIDE = /(?:^| )\(((?:1\d|20)\d\d)\)(?:[ ,]+|$)/;
const PAGES = /^pp?\. ?([^\s.–-]+)/;
/** A volume or an issue: "45", "8694 LNCS", "2017-January", "PART 6". */
const NUMBERING = /^(?:\d\S*(?: \S+)?|[A-Z]{1,2}\d\S*|(?:part|suppl|no|issue)\.? ?\S*\d\S*)$/i;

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
  const end = parts.findIndex((part, i) => i > 0 && (PAGES.test(part) || /^\(?\d+\b(?!\p{L})/u.test(part)));
  const numbers = end < 0 ? [] : parts.slice(end);
  return {
    year: year[1],
    title: text.slice(0, year.index),
    source: (end < 0 ? parts : parts.slice(0, end)).join(', '),
    volume: /^\d+/.exec(numbers[0] ?? '')?.[0],
    page: numbers.map((part) => PAGES.exec(part)?.[1]).find(Boolean),
  };
}

/** "Title, Source, 45, 2, pp. 1-9, (2015)", or for a book "Title, (2015)". */
function yearLastWork(text: string, hasAuthors: boolean): CitedWork {
  const year = YEAR_LAST.exec(text);
  const parts = splitList(text.slice(0, year?.index), ', ');
  const page = PAGES.exec(parts.at(-1) ?? '')?.[1];
  if (page) parts.pop();
  let volume: string | undefined;
  while (parts.length > 1 && NUMBERING.test(parts[parts.length - 1])) volume = parts.pop();
  // A part in lower case goes on from the one before it.
  const start = Math.max(
    0,
    parts.findLastIndex((part) => !/^(?:\p{Ll}+ |&)/u.test(part)),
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
  if (!isYearInside && YEAR_LAST.test(rest)) return false;
  if (isYearInside && YEAR_INSIDE.test(rest)) return !YEAR_INSIDE.test(piece) && !/^https?:/.test(piece);
  return names.length > 0 || /^(?!https?:|undefined)\p{Ll}/u.test(piece);
}

function referenceOf({ names, rest }: Entry, isYearInside: boolean): Reference {
  return {
    authors: () => names,
    work: () => {
      const work = isYearInside ? yearInsideWork(rest) : yearLastWork(rest, names.length > 0);
      return { ...work, source: isNobody(work.source ?? '') ? undefined : work.source, doi: findDoi(rest) };
    },
  };
}

export function scopusReferences(list: string): Reference[] {
  const pieces = splitList(list, /;(?:\s|$)/);
  const style = styleOf(pieces);
  const isYearInside = style === 'comma';
  const entries: Entry[] = [];
  for (const piece of pieces) {
    const entry = entryOf(piece, style);
    const last = entries.at(-1);
    if (last && last.names.length > 0 && !last.rest) {
      last.names.push(...entry.names);
      last.rest = entry.rest;
    } else if (last && entry.names.length === 0 && continues(last, piece, isYearInside)) last.rest += `; ${piece}`;
    else entries.push(entry);
  }
  return entries.map((entry) => referenceOf(entry, isYearInside));
}
