import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { batches } from '../../corpus/batches.ts';
import { type DateCode, formatDate, periodEnd, periodStart } from '../../corpus/date.ts';
import { badInput, UserError } from '../../corpus/errors.ts';
import { checkLimit, LIMITS, type Limits } from '../../corpus/limits.ts';
import type { Progress } from '../../corpus/progress.ts';
import { plural, quote } from '../../corpus/text.ts';
import type { Eutils } from './eutils.ts';
import { headingSearch, type LinkingTerm, linkingTerms } from './linking-terms.ts';
import { listIds } from './list-ids.ts';

export interface DownloadOptions {
  /** Bounds on the date of publication, for the search and for its linking terms alike. */
  from?: DateCode;
  to?: DateCode;
  /** How many linking terms' literatures to add. */
  expand?: number;
  limits: Limits;
  onProgress: Progress;
  onNote(message: string): void;
}

const IDS_PER_FETCH = 250;

/** Saves searches as files of PubMed XML, each record once, so that they can be loaded as one job. */
export class Download {
  readonly warnings: string[] = [];
  private readonly fetched = new Set<string>();

  constructor(
    private readonly eutils: Eutils,
    private readonly folder: string,
    private readonly options: DownloadOptions,
  ) {}

  /** The file of the search, and then those of its linking terms. */
  async run(search: string): Promise<string[]> {
    const { expand = 0, from, to, limits, onNote } = this.options;
    if (!search.trim()) throw badInput('The search is empty.');
    if (from && to && periodStart(from) > periodEnd(to)) throw badInput('--from is after --to.');
    const { count, translation, ignored } = await this.eutils.search(this.bounded(search), { retmax: '0' });
    if (count === 0) throw new UserError('NOT_FOUND', `PubMed has no records for ${quote(search)}.`);
    checkLimit(limits, 'pubmedRecords', {
      subject: 'This search',
      need: count,
      remedy: 'Narrow it, bound it with --from and --to',
    });
    onNote(`PubMed has ${plural(count, 'record')} for ${translation || search}`);
    if (ignored.length > 0) this.warnings.push(`PubMed ignored ${ignored.map(quote).join(' and ')} in the search.`);
    const paths = [await this.save('search', search, count)];
    if (expand === 0) return paths;

    const countOf = async (term: string): Promise<number> =>
      (await this.eutils.search(this.bounded(term), { retmax: '0' })).count;
    for (const term of await linkingTerms({ path: paths[0], translation }, { wanted: expand, limits }, countOf)) {
      if (paths.length > expand) break;
      if (!this.hasRoomFor(term)) continue;
      onNote(
        `Linking term ${quote(term.name)}: ${plural(term.count, 'record')}, ${term.shared} of them in the search.`,
      );
      paths.push(await this.save(`link-${paths.length}`, headingSearch(term.name), term.count));
    }
    if (paths.length <= expand)
      this.warnings.push(
        `Only ${paths.length - 1} of the ${expand} linking terms that were asked for could be fetched.`,
      );
    return paths;
  }

  private hasRoomFor({ name, count, shared }: LinkingTerm): boolean {
    if (this.fetched.size + count - shared <= this.options.limits.pubmedRecords) return true;
    this.warnings.push(
      `The linking term ${quote(name)} was passed over: its ${plural(count, 'record')} would go beyond ${LIMITS.pubmedRecords.setting}.`,
    );
    return false;
  }

  private bounded(term: string): string {
    const { from, to } = this.options;
    if (!from && !to) return term;
    const [first, last] = [from ?? 1000_00_00, to ?? 3000_00_00].map((date) => formatDate(date)?.replaceAll('-', '/'));
    return `(${term}) AND ${first}:${last}[dp]`;
  }

  private async save(name: string, term: string, count: number): Promise<string> {
    const { eutils, fetched, warnings } = this;
    const { onProgress } = this.options;
    const listed = await listIds(eutils, this.bounded(term), count, (found) => onProgress('Listing', found, count));
    const ids = listed.filter((id) => !fetched.has(id));
    for (const id of ids) fetched.add(id);

    async function* replies(): AsyncIterable<string> {
      let [asked, received] = [0, 0];
      // Names the file's content, so that two searches with nothing new are not taken for copies of each other.
      yield `<!-- ${name} -->\n<PubmedArticleSet/>\n`;
      for (const batch of batches(ids, IDS_PER_FETCH)) {
        const xml = await eutils.fetch(batch);
        asked += batch.length;
        received += xml.match(/<\/Pubmed(?:Book)?Article>/g)?.length ?? 0;
        onProgress('Fetching', asked, ids.length);
        yield `${xml}\n`;
      }
      if (received < asked)
        warnings.push(`PubMed listed but did not send ${plural(asked - received, 'record')} of ${quote(term)}.`);
    }
    const path = join(this.folder, `${name}.xml.gz`);
    await pipeline(replies, createGzip({ level: 1 }), createWriteStream(path));
    return path;
  }
}
