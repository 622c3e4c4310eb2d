import { fileError, UserError } from '../../corpus/errors.ts';
import type { Limits } from '../../corpus/limits.ts';
import type { Source } from '../source.ts';
import { RecordParser, type TextRecord } from './records.ts';

const SAMPLE_CHARACTERS = 200_000;
const SAMPLE_LINES = 20;
const SAMPLE_RECORDS = 1000;

/** The start of a file, from which its layout is worked out. */
export class Sample {
  private constructor(
    readonly file: string,
    readonly text: string,
    private readonly isWhole: boolean,
    private readonly limits: Limits,
  ) {}

  static async of(source: Source, limits: Limits): Promise<Sample> {
    let text = '';
    let isWhole = true;
    for await (const piece of source.text()) {
      const isEnough = text.length > SAMPLE_CHARACTERS && text.split(/[\r\n]+/, SAMPLE_LINES).length === SAMPLE_LINES;
      if (piece && (isEnough || text.length > limits.recordBytes)) {
        isWhole = false;
        break;
      }
      text += piece;
    }
    return new Sample(source.path, text, isWhole, limits);
  }

  records(delimiter: string): TextRecord[] {
    const parser = new RecordParser(this.file, delimiter, this.limits);
    return [...parser.push(this.text), ...(this.isWhole ? parser.finish() : [])].slice(0, SAMPLE_RECORDS);
  }

  /** For trying a delimiter: a wrong one can make sound quotes look broken, which then count as text. */
  tryRecords(delimiter: string): TextRecord[] {
    try {
      return this.records(delimiter);
    } catch (error) {
      if (!(error instanceof UserError) || error.code === 'LIMIT_EXCEEDED') throw error;
      return new Sample(this.file, this.text.replaceAll('"', ''), this.isWhole, this.limits).records(delimiter);
    }
  }
}

/** Any text splits into baskets, so what is plainly something else has to be turned away. */
export function checkIsTable({ file, text }: Sample): void {
  const start = text.slice(0, 512);
  const controls = [...start].filter((character) => character < '\t');
  const others: [string, boolean][] = [
    [
      'a spreadsheet, an archive or other binary data',
      controls.some((c) => c !== '\0') || controls.length > start.length / 4,
    ],
    ['HTML, or XML that is not from PubMed', /^\s*<(?:\?xml|!doctype|html)/i.test(start)],
    ['JSON', /^\s*(?:\[\s*)?\{\s*"|^\s*\[\s*\[/.test(start)],
  ];
  const found = others.find(([, matches]) => matches);
  if (found) throw fileError({ file }, `this looks like ${found[0]}, not baskets or a table. Save it as CSV.`);
}
