// What makes two spellings one item. These keys are stored, so a change here splits the items of existing corpora.
import { fold } from '../../corpus/text.ts';
import type { CitedWork } from '../literature/article.ts';
import { initialsOf, type Person, parsePerson } from './person.ts';

/** Letters that Unicode does not take apart, as Web of Science writes them. */
const PLAIN: Record<string, string> = { ø: 'o', ł: 'l', đ: 'd', ð: 'd', ı: 'i', ß: 'ss', æ: 'ae', œ: 'oe', þ: 'th' };
const NOT_PLAIN = new RegExp(`[${Object.keys(PLAIN).join('')}]`, 'g');
const SMALL_WORDS = new Set(['of', 'the', 'for', 'and', 'in', 'on', 'de', 'la', 'et', 'und', 'fur']);
const CONSONANTS = /^[b-df-hj-np-tv-xz ]+$/;
const LONGEST_TITLE = 300;

export function wordsOf(text: string): string[] {
  const plain = fold(text).replace(NOT_PLAIN, (letter) => PLAIN[letter]);
  return plain.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

function lettersOf(text: string): string {
  return /^[A-Za-z]*$/.test(text) ? text.toLowerCase() : wordsOf(text).join('');
}

/** In a name that is all in capitals, four letters are a given name if they can be spoken: JOHN, but not AFJM. */
function areJoinedInitials(word: string, surname: string): boolean {
  if (!/^\p{Lu}{2,4}$/u.test(word)) return false;
  return word.length < 4 || /\p{Ll}/u.test(surname) || /[^AEIOUY]{3}/.test(word);
}

/**
 * Keeps given names, so "White, Howard D." and "White, H. D." are two authors.
 * Initials close up only if they have no vowel, since "Li, B. O." is not "Li, Bo".
 */
export function authorKey(name: string): string {
  const { surname, given, suffix = '' } = parsePerson(name);
  const spaced = given.replace(/[\p{L}\p{M}]+/gu, (word) =>
    areJoinedInitials(word, surname) ? [...word].join(' ') : word,
  );
  const names = wordsOf(spaced)
    .join(' ')
    .replace(/(?<=^| )\p{L}(?: \p{L})+(?= |$)/gu, (initials) =>
      CONSONANTS.test(initials) ? initials.replaceAll(' ', '') : initials,
    );
  return [lettersOf(surname), names, lettersOf(suffix)].filter(Boolean).join(' ');
}

/**
 * Surname and initials, which is all that most references have. Older ones close up the surname: VANRAAN.
 * It is written as "White HD", so that most of a corpus's many cited authors need no label stored.
 */
export function citedAuthorKey(person: Person): string {
  const surname = lettersOf(person.surname);
  const written = initialsOf(person);
  const initials = /^[A-Z]*$/.test(written) ? written : lettersOf(written).toUpperCase();
  return initials ? `${surname.charAt(0).toUpperCase()}${surname.slice(1)} ${initials}` : surname;
}

export function sourceKey(source: string): string {
  return wordsOf(source.replaceAll('&', ' and ')).join(' ').slice(0, LONGEST_TITLE);
}

/** What a journal's name shares with its abbreviations. */
function sourceOutline(source: string): string {
  const words = wordsOf(source).filter((word) => !SMALL_WORDS.has(word));
  return words.length === 1 ? words[0].slice(0, 6) : words.map((word) => word[0]).join('');
}

/** Whether the reference says where the work stands, which no other work shares. */
export function isLocated({ year, volume, page }: CitedWork): boolean {
  return Boolean(year && volume && page);
}

/** A work's key where it has no DOI. Empty if the reference names no work. */
export function workKey(author: string | undefined, work: CitedWork): string {
  const { year, title = '', source = '', volume, page } = work;
  const who = author && citedAuthorKey(parsePerson(author)).toLowerCase();
  const place = [volume && `v${lettersOf(volume)}`, page && `p${lettersOf(page)}`];
  // Abbreviations and later initials vary too much to compare. But every volume has a page 1, so there they must tell.
  if (who && isLocated(work) && page !== '1') return [who.replace(/(?<= .).+/u, ''), year, ...place].join(' ');
  const described = title === source ? title : title + source;
  const name = isLocated(work) && source ? sourceOutline(source) : lettersOf(described).slice(0, LONGEST_TITLE);
  return name && [who, year, name, ...place].filter(Boolean).join(' ');
}
