// Whether two records with one DOI have one title, as different programs would write it.
import { wordsOf } from './keys.ts';

const SUBTITLE = /[:.?!] .*| [-–—] .*| [[(].*/s;
/** Of the shorter title's words. */
const LIKE_SHARE = 0.7;

function titleWords(title: string): string[] {
  return wordsOf(title.replace(/<\/?[a-z]+>|&amp;/gi, '')).filter((word) => !/^(?:the|and)$/.test(word));
}

/** But for case, punctuation, markup and a subtitle that one of them lacks. A missing title fits any. */
export function isSameTitle(a: string, b: string): boolean {
  const [wholeA, wholeB, mainA, mainB] = [a, b, a.replace(SUBTITLE, ''), b.replace(SUBTITLE, '')].map((title) =>
    titleWords(title).join(''),
  );
  return !a || !b || wholeA === wholeB || wholeA === mainB || mainA === wholeB;
}

/** Databases spell out symbols and correct slips, but leave the number of a part as it is. */
export function isLikeTitle(a: string, b: string): boolean {
  const [fewer, more] = [a, b].map((title) => new Set(titleWords(title))).sort((x, y) => x.size - y.size);
  const missing = [...fewer].filter((word) => !more.has(word));
  return missing.length <= (1 - LIKE_SHARE) * fewer.size && !missing.some((word) => /^(?:\d+|[ivx]+)$/.test(word));
}
