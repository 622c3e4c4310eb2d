import { type Creator, type Entry, type Options, parse } from '@retorquere/bibtex-parser';
import { oneLine } from '../literature/article.ts';

const OPTIONS: Options = { sentenceCase: false, english: false, caseProtection: false, unsupported: 'ignore' };
const MARKUP = /<\/?(?:i|b|sup|sub|span|code|a|p|br)\b[^>]*>/g;

/** Scopus writes plain text, in which a percent sign is no comment and a dollar sign opens no formula. */
function escapeStrays(tex: string): string {
  const isMath = /\$[^$]*[\\^_][^$]*\$/.test(tex) && tex.split(/(?<!\\)\$/).length % 2 === 1;
  return tex.replace(isMath ? /(?<!\\)[%&#]/g : /(?<!\\)[%&#$_]/g, '\\$&');
}

function parseField(name: string, tex: string): Entry['fields'] | undefined {
  return parse(`@misc{key,${name}={${escapeStrays(oneLine(tex))}}}`, OPTIONS).entries[0]?.fields;
}

/** Drops braces and the backslash before a sign, and leaves every other command. For DOIs and URLs. */
export function unbraced(tex: string): string {
  return oneLine(tex.replace(/\\([&%$#_{}])|[{}]/g, '$1'));
}

export function texToText(tex: string): string {
  const plain = unbraced(tex);
  // The full conversion is slow, and few values need it.
  if (!/\\|\$.*[\^_].*\$/.test(plain)) return plain.replace(/``|''/g, '"');
  return oneLine(parseField('note', tex)?.note?.replace(MARKUP, '') ?? plain);
}

function written({ name, prefix, lastName, firstName, suffix }: Creator): string {
  return name ?? [[prefix, lastName].filter(Boolean).join(' '), firstName, suffix].filter(Boolean).join(', ');
}

/** Each as "van Raan, Anthony F. J.". */
export function texToNames(tex: string): string[] {
  const names = oneLine(tex).split(' and ');
  if (!/[\\{~]/.test(tex) && names.every((name) => name.split(',').length === 2)) return names;
  return parseField('author', tex)?.author?.map((creator) => oneLine(written(creator).replace(MARKUP, ''))) ?? [];
}
