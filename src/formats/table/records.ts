import { fileError, type UserError } from '../../corpus/errors.ts';
import type { Limits } from '../../corpus/limits.ts';
import { recordTooLarge } from '../lines.ts';
import type { Source } from '../source.ts';

/** One row of a delimited file. Its cells are trimmed, and at least one is not empty unless blank rows are kept. */
export interface TextRecord {
  /** Where it starts, from 1. */
  line: number;
  cells: string[];
}

/** Excel's note of the delimiter, and the fence around text copied from Markdown. */
export const NOT_DATA = /^(?:sep=.|```\w*)$/i;

/**
 * Splits delimited text into records. A cell is quoted only if its closing quote comes just before a delimiter or
 * a line end; otherwise, as in the title `"In vitro" activity`, its quotes are text. CSV libraries merge such rows.
 */
export class RecordParser {
  private line = 1;
  private pending = '';
  /** The line of a quote that the text so far does not close. */
  private openQuote?: number;

  constructor(
    private readonly file: string,
    private readonly delimiter: string,
    private readonly limits: Limits,
    private readonly keepsBlankRows = false,
  ) {}

  /** Returns the records that this piece of text completes. */
  push(piece: string): TextRecord[] {
    const all = this.pending + piece;
    // A last \r waits for the \n that may follow it.
    const whole = 1 + Math.max(all.lastIndexOf('\n'), all.slice(0, -1).lastIndexOf('\r'));
    const text = all.slice(0, whole).replace(/\r\n?/g, '\n').replaceAll('\0', '').normalize('NFC');
    const records: TextRecord[] = [];
    this.pending = text.slice(this.parse(text, records)) + all.slice(whole);
    this.checkSize(this.pending.length);
    return records;
  }

  finish(): TextRecord[] {
    const records = this.push('\n');
    if (this.openQuote) throw this.unclosed(this.openQuote);
    return records;
  }

  /** Returns where the first record that is not complete starts. */
  private parse(text: string, records: TextRecord[]): number {
    this.openQuote = undefined;
    let start = 0;
    while (start < text.length) {
      let end = text.indexOf('\n', start);
      const plain = text.slice(start, end);
      let cells: string[] = [];
      let lines = 1;
      if (plain.includes('"')) {
        end = this.splitQuoted(text, start, cells);
        if (end < 0) break;
        if (end > start + plain.length) lines = text.slice(start, end).split('\n').length;
      } else if (plain.length > 20 || !NOT_DATA.test(plain)) {
        cells = plain.split(this.delimiter);
      }
      this.checkSize(end - start);
      for (let i = 0; i < cells.length; i++) cells[i] = cells[i].trim();
      if (this.delimiter === ' ') cells = cells.filter(Boolean);
      if (cells.some(Boolean) || (this.keepsBlankRows && cells.length > 1)) records.push({ line: this.line, cells });
      this.line += lines;
      start = end + 1;
    }
    return start;
  }

  /** Returns the position of the record's line end, or -1 if a quote is still open where the text ends. */
  private splitQuoted(text: string, start: number, cells: string[]): number {
    const { delimiter } = this;
    const pastSpaces = (from: number): number => {
      let at = from;
      while (text[at] === ' ' && delimiter !== ' ') at++;
      return at;
    };
    const endsCell = (at: number): boolean => text[at] === delimiter || text[at] === '\n';
    const lineOf = (at: number): number => this.line + text.slice(start, at).split('\n').length - 1;

    for (let cell = start; ; ) {
      const open = pastSpaces(cell);
      let end = -1;
      if (text[open] === '"') {
        let close = text.indexOf('"', open + 1);
        while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
        if (close < 0) {
          this.openQuote = lineOf(open);
          return -1;
        }
        const inside = text.slice(open + 1, close);
        if (endsCell(pastSpaces(close + 1))) {
          end = pastSpaces(close + 1);
          cells.push(inside.replaceAll('""', '"'));
        } else if (inside.includes('\n')) {
          throw this.unclosed(lineOf(open));
        }
      }
      if (end < 0) {
        for (end = open; !endsCell(end); ) end++;
        cells.push(text.slice(open, end));
      }
      if (text[end] === '\n') return end;
      cell = end + 1;
    }
  }

  private unclosed(line: number): UserError {
    return fileError(
      { file: this.file, line },
      'a quote opens a cell here and never closes it. Close or remove the quote.',
    );
  }

  private checkSize(length: number): void {
    if (length <= this.limits.recordBytes) return;
    const remedy = this.openQuote ? 'Close the quote that opens here' : 'Check the line ends';
    throw recordTooLarge(this.limits, { file: this.file, line: this.openQuote ?? this.line }, remedy);
  }
}

export async function* readRecords(
  source: Source,
  delimiter: string,
  limits: Limits,
  onBytes?: (count: number) => void,
  keepsBlankRows = false,
): AsyncIterable<TextRecord[]> {
  const parser = new RecordParser(source.path, delimiter, limits, keepsBlankRows);
  for await (const piece of source.text(onBytes)) yield parser.push(piece);
  yield parser.finish();
}
