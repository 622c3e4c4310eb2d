import { formatDate, parseIsoDate } from '../../corpus/date.ts';
import { fileError } from '../../corpus/errors.ts';
import type { Limits } from '../../corpus/limits.ts';
import { detach, quote } from '../../corpus/text.ts';
import type { InputFile, UnitRow } from '../input-file.ts';
import type { ItemIds } from '../item-ids.ts';
import { type Format, LITERATURE_FORMATS, type LiteratureFormat, type ReadOptions } from '../options.ts';
import type { Source } from '../source.ts';
import { type TermFinder, termReader } from '../text/terms.ts';
import type { ArticleReader } from './article.ts';
import { FIELDS } from './fields.ts';
import { readMedline } from './medline.ts';
import { readPubmedXml } from './pubmed-xml.ts';
import { readPubtator } from './pubtator.ts';

const PUBMED_FIELDS = ['mesh', 'major-mesh', 'chemicals', 'keywords', 'authors'];
const TEXT_FIELDS = ['title', 'abstract'] as const;
const TABLE_FLAGS = ['unit', 'date', 'label', 'delimiter', 'separator', 'columns'] as const;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** Each format's first field is its default. */
const READERS: Record<LiteratureFormat, { name: string; start: RegExp; fields: string[]; read: ArticleReader }> = {
  'pubmed-xml': {
    name: 'PubMed XML',
    start: /^\s*<(?:.{0,5000}?<)??(?:PubmedArticle|PubmedBookArticle|MedlineCitation|BookDocument)(?:Set)?[\s>/]/s,
    fields: PUBMED_FIELDS,
    read: readPubmedXml,
  },
  medline: { name: 'MEDLINE text', start: /^\s*PMID- ?\d/, fields: PUBMED_FIELDS, read: readMedline },
  pubtator: {
    name: 'PubTator',
    start: /^\s*([^|\t\r\n]+)\|t\|.*[\r\n]+\1(?:\|a\||\t)/,
    fields: ['entities'],
    read: readPubtator,
  },
};

export function literatureFormatOf(
  { file, text }: { file: string; text: string },
  given?: Format,
): LiteratureFormat | undefined {
  const found = LITERATURE_FORMATS.find((format) => (given ? format === given : READERS[format].start.test(text)));
  const error = /^\s*<.{0,2000}?<ERROR>(.*?)<\/ERROR>/s.exec(text);
  if (error)
    throw fileError({ file }, `this is an error report from PubMed, not its records: ${quote(error[1].trim())}.`);
  if (!found && /^\s*1[.:] /.test(text) && /\bPMID: \d+/.test(text)) {
    throw fileError(
      { file },
      'this is a list of abstracts or summaries from PubMed, which has no headings. Save the search again in the format "PubMed".',
    );
  }
  return text.trim() ? found : undefined;
}

/** The first date of "1998 Dec 21-28" or "1998 Dec-1999 Jan", as far as it can be read. A season gives only its year. */
function dateOf(published: string): string | undefined {
  const [, year, month = '', day = ''] = /(\d{4})(?: ([a-z]{3}|\d\d?\b)[a-z]*(?: (\d\d?)\b)?)?/i.exec(published) ?? [];
  const parts = [
    year,
    `${Number(month) || 1 + MONTHS.indexOf(month.toLowerCase())}`.padStart(2, '0'),
    day.padStart(2, '0'),
  ];
  const code = [3, 2, 1].map((length) => parseIsoDate(parts.slice(0, length).join('-'))).find(Boolean);
  return code ? formatDate(code) : undefined;
}

interface LiteratureOptions extends ReadOptions {
  limits: Limits;
  findTerms?: TermFinder;
}

export class LiteratureFile implements InputFile {
  readonly kind: InputFile['kind'];
  readonly hasIds = true;
  readonly fileNumber?: number;
  readonly reading: string;
  private readonly fields: string[];
  private readonly textFields: (typeof TEXT_FIELDS)[number][];

  constructor(
    readonly source: Source,
    private readonly format: LiteratureFormat,
    private readonly options: LiteratureOptions,
  ) {
    const { name, fields } = READERS[format];
    this.kind = format === 'pubtator' ? 'PubTator annotations' : 'PubMed records';
    const flag = TABLE_FLAGS.find((candidate) => options[candidate] !== undefined);
    if (flag) throw fileError({ file: source.path }, `this is ${name}, which has no columns. Leave out --${flag}.`);
    const pick = <T extends string>(option: string, wanted: readonly string[], offered: readonly T[]): T[] =>
      [...new Set(wanted.map((field) => field.toLowerCase()))].map((field) => {
        if (offered.includes(field as T)) return field as T;
        throw fileError(
          { file: source.path },
          `${name} has no field ${quote(field)} for --${option}. It has ${offered.join(', ')}.`,
        );
      });
    this.fields = pick('items', options.items ?? (options.text ? [] : fields.slice(0, 1)), fields);
    this.textFields = pick('text', options.text ?? [], TEXT_FIELDS);
    const from = (what: string, list: string[]): string[] =>
      list.length > 0 ? [`${what} from ${list.join(' and ')}`] : [];
    this.reading = [name, ...from('items', this.fields), ...from('words and phrases', this.textFields)].join(', ');
    const [, year, number] = /^(?:pubmed|medline)(\d\d)n(\d{4})\b/i.exec(source.name) ?? [];
    if (number) this.fileNumber = Number(year + number);
  }

  async *rows(ids: ItemIds, onBytes: (count: number) => void): AsyncIterable<UnitRow[]> {
    const { source, fileNumber } = this;
    const { limits, findTerms } = this.options;
    const readers = this.fields.map((field) => FIELDS[field](ids));
    const addTerms = findTerms && termReader(findTerms, ids);
    for await (const articles of READERS[this.format].read(source, limits, onBytes)) {
      yield articles.map(({ pmid, version, line, content }): UnitRow => {
        const row: UnitRow = { id: detach(pmid), line, items: [], copy: { version, fileNumber, isDeletion: !content } };
        if (!content) return row;
        const place = { file: source.path, line };
        for (const read of readers) read(row.items, content, place);
        for (const field of this.textFields) addTerms?.(row.items, content[field](), place);
        const url = /^\d+$/.test(pmid) ? `https://pubmed.ncbi.nlm.nih.gov/${row.id}/` : undefined;
        return { ...row, label: detach(content.title()) || undefined, date: dateOf(content.published()), url };
      });
    }
  }
}
