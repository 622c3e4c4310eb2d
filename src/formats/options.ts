export const LITERATURE_FORMATS = [
  'pubmed-xml',
  'medline',
  'pubtator',
  'wos-text',
  'wos-tab',
  'scopus-csv',
  'ris',
  'bibtex',
  'openalex',
] as const;
export const FORMATS = ['baskets', 'table', ...LITERATURE_FORMATS] as const;
export type Format = (typeof FORMATS)[number];
export type LiteratureFormat = (typeof LITERATURE_FORMATS)[number];
export type TableFormat = Exclude<Format, LiteratureFormat>;

/** How to read a job's files. A column is a header name or a position from 1. What is left out is worked out. */
export interface ReadOptions {
  format?: Format;
  delimiter?: string;
  /** Splits a list inside a cell. The empty string means that no cell is a list. */
  separator?: string;
  /** False if the first row is data. */
  header?: boolean;
  /** Names for the columns of a file that has no header. */
  columns?: readonly string[];
  /** Columns, or a literature format's fields. */
  items?: readonly string[];
  /** The same, to take words and phrases from. */
  text?: readonly string[];
  /** A file of the words that are too general to count, one a line. */
  stopWords?: string;
  /** Names and keywords fold only their case. */
  exactNames?: boolean;
  /** Every author that a reference lists is cited, not only the first. */
  allCitedAuthors?: boolean;
  unit?: string;
  date?: string;
  label?: string;
  /** A date-fns pattern, such as dd/MM/yy. */
  dateFormat?: string;
  encoding?: string;
}

export function isPosition(column: string): boolean {
  return /^\d+$/.test(column);
}

/** The names that the file's own header must hold. */
export function headerNames({ columns, items = [], text = [], unit, date, label }: ReadOptions): string[] {
  return columns
    ? []
    : [...items, ...text, unit, date, label].filter(
        (column): column is string => column !== undefined && !isPosition(column),
      );
}
