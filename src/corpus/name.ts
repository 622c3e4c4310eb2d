import { badInput } from './errors.ts';
import { quote } from './text.ts';

const CORPUS_NAME = /^[\p{L}\p{N}][\p{L}\p{N}\p{M} ._-]{0,99}$/u;

export function checkCorpusName(name: string): void {
  if (CORPUS_NAME.test(name)) return;
  throw badInput(
    `${quote(name)} cannot name a corpus. Use up to 100 letters, digits, spaces, dots, hyphens and underscores, ` +
      'starting with a letter or digit.',
  );
}
