import { distance } from 'fastest-levenshtein';
import { UserError } from './errors.ts';
import { fold, quote } from './text.ts';

export const MOST_SUGGESTIONS = 5;

/** Sorted words, so that "Kevin Bacon" and "Bacon, Kevin" compare as equal. */
function sortedWords(folded: string): string {
  return (folded.match(/[\p{L}\p{N}]+/gu) ?? [folded]).sort().join(' ');
}

/** The positions of the folded names that are a few typing mistakes from `typed`, nearest and then commonest first. */
export function nearNames(typed: string, foldedNames: readonly string[], counts?: ArrayLike<number>): number[] {
  const wanted = fold(typed).trim();
  const wantedWords = sortedWords(wanted);
  const starts = wantedWords.split(' ').map((word) => word.slice(0, 3));
  const allowed = Math.min(4, Math.max(2, Math.floor(wanted.length / 4)), wanted.length - 1);
  const mistakesFrom = (name: string): number => {
    const longer = name.length - wanted.length;
    if (longer > allowed + 2) return startMistakes(name);
    if (longer < -allowed - 2) return Infinity;
    const mistakes = distance(wanted, name);
    // Sorting the words is slow, so it is tried only on names that hold the start of one.
    return starts.length > 1 && starts.some((start) => name.includes(start))
      ? Math.min(mistakes, distance(wantedWords, sortedWords(name)))
      : mistakes;
  };
  // "migrane" for "migraine disorders". It counts as one mistake more, so that whole names come first.
  const startMistakes = (name: string): number => {
    const end = name.indexOf(' ', wanted.length - 1);
    return end < 0 || end > wanted.length + 2 ? Infinity : 1 + distance(wanted, name.slice(0, end).replace(/,$/, ''));
  };
  const near: { position: number; mistakes: number; count: number }[] = [];
  foldedNames.forEach((name, position) => {
    const mistakes = mistakesFrom(name);
    if (mistakes <= allowed) near.push({ position, mistakes, count: counts?.[position] ?? 0 });
  });
  return near.sort((a, b) => a.mistakes - b.mistakes || b.count - a.count).map(({ position }) => position);
}

export function didYouMean(suggestions: readonly string[]): string {
  return suggestions.length > 0 ? ` Did you mean ${suggestions.map(quote).join(' or ')}?` : '';
}

/** For a name that is not among a few known ones, such as a corpus or an item type. */
export function unknownName(kind: string, name: string, known: readonly string[]): UserError {
  const near = nearNames(name, known.map(fold)).map((position) => known[position]);
  const suggestions = (near.length > 0 ? near : known).slice(0, MOST_SUGGESTIONS);
  return new UserError('NOT_FOUND', `There is no ${kind} ${quote(name)}.${didYouMean(suggestions)}`, suggestions);
}
