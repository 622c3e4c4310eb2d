import type { CitedWork, Reference } from '../literature/article.ts';
import { findDoi } from './identity.ts';
import { isInitials, isNobody } from './person.ts';

const YEAR = /^(?:1\d|20)\d\d$/;
const VOLUME = /^V(?:[A-Z]{0,3}\d\S*(?: \S+)?|[IVX]+)$/;
const PAGE = /^(?:P[A-Z]{0,3}\d\S*|p[A-Z]{1,5}\d*\S*)$/;
/** Where citing papers disagree: "p[190, 195]". */
const SEVERAL_PAGES = /, p\[(\w+)[^\]]*\]$/;
const DOI = /(?:^|, )(?:DOI|ARTN|UNSP|PII|PMID) /;
const YEAR_NEXT = /, (?:1\d|20)\d\d(?:,|$)/y;

/** "White HD, 1981, J AM SOC INFORM SCI, V32, P163, DOI 10.1002/x", in which any part can be missing. */
export class WosReference implements Reference {
  constructor(private readonly text: string) {}

  authors(): string[] {
    // Nearly every reference has its year second, and this spares taking it apart.
    const comma = this.text.indexOf(',');
    YEAR_NEXT.lastIndex = comma;
    const author = YEAR_NEXT.test(this.text) ? this.text.slice(0, comma).trim() : this.parse().author;
    return author ? [author] : [];
  }

  work(): CitedWork {
    return this.parse().work;
  }

  private parse(): { author: string; work: CitedWork } {
    const { text } = this;
    const ids = DOI.exec(text);
    const tail = ids ? text.slice(ids.index) : '';
    const parts = text
      .slice(0, ids?.index)
      .replace(SEVERAL_PAGES, ', P$1')
      .split(',')
      .map((part) => part.trim());
    const take = (pattern: RegExp): string | undefined =>
      parts.length > 1 && pattern.test(parts[parts.length - 1]) ? parts.pop()?.slice(1) : undefined;
    const page = take(PAGE) ?? /ARTN (\w+)/.exec(tail)?.[1];
    // VI after a year is a source, not volume I.
    const volume =
      /^V[IVX]+$/.test(parts[parts.length - 1]) && YEAR.test(parts[parts.length - 2]) ? undefined : take(VOLUME);
    const yearAt = parts.findIndex((part) => YEAR.test(part));
    // With no year to go by, a lone part is the source.
    const undatedNames = parts.length > 2 && parts[1].split(' ').every(isInitials) ? 2 : Math.min(1, parts.length - 1);
    const names = yearAt < 0 ? undatedNames : yearAt;
    const source = parts.slice(yearAt < 0 ? names : yearAt + 1).join(', ');
    const work = { year: parts[yearAt], source: isNobody(source) ? '' : source, volume, page, doi: findDoi(tail) };
    return { author: parts.slice(0, names).join(', '), work };
  }
}
