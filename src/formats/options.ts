export const FORMATS = ['baskets', 'table'] as const;
export type Format = (typeof FORMATS)[number];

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
  items?: readonly string[];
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
export function headerNames({ columns, items = [], unit, date, label }: ReadOptions): string[] {
  return columns
    ? []
    : [...items, unit, date, label].filter((column): column is string => column !== undefined && !isPosition(column));
}
