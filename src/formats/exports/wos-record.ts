import { type Article, oneLine } from '../literature/article.ts';
import { findDatabaseId, identify } from './identity.ts';
import { publishedOn, splitList } from './values.ts';
import { WosReference } from './wos-reference.ts';

/** A record's fields by their two-letter tags, whichever layout they came in. */
export interface WosFields {
  text(tag: string): string;
  list(tag: 'AU' | 'AF' | 'CR'): string[];
}

export function wosArticle(line: number, fields: WosFields): Article {
  const text = (tag: string): string => oneLine(fields.text(tag));
  const year = fields.text('PY');
  const accession = text('UT');
  const identity = {
    id:
      findDatabaseId([accession]) ??
      (/^(?:\d{15}|A19\w{12})$/.test(accession) ? `WOS:${accession}` : accession.slice(0, 100)),
    doi: text('DI'),
    printedIn: () => ['SO', 'VL', 'BP'].map(text),
  };
  return identify(line, identity, {
    title: () => text('TI'),
    abstract: () => text('AB'),
    // A paper in early access has no year of publication yet.
    published: () => publishedOn(year, (!year && text('EA')) || text('PD')),
    keywords: () => splitList(text('DE')),
    authors: () => fields.list(text('AF') ? 'AF' : 'AU').map(oneLine),
    references: () => fields.list('CR').map((reference) => new WosReference(reference)),
  });
}
