import type { Limits } from '../../corpus/limits.ts';
import type { Source } from '../source.ts';

/** A name, and the id behind it where the format gives one. */
export interface Term {
  name: string;
  id?: string;
}

/** One PubMed record. Its fields are read only when they are asked for. */
export interface Article {
  pmid: string;
  version: number;
  line: number;
  /** Undefined for a deletion. */
  content?: Content;
}

export interface Content {
  title(): string;
  abstract(): string;
  /** As PubMed writes it: 1998 Dec 21, or 1998 Dec-1999 Jan. */
  published(): string;
  mesh(): (Term & { isMajor: boolean })[];
  chemicals(): Term[];
  keywords(): string[];
  authors(): string[];
  /** PubTator's mentions. */
  entities(): (Required<Term> & { type: string })[];
}

export type ArticleReader = (
  source: Source,
  limits: Limits,
  onBytes: (count: number) => void,
) => AsyncIterable<Article[]>;

export function oneLine(text: string): string {
  return text
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim()
    .normalize('NFC');
}
