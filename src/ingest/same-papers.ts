import { detach } from '../corpus/text.ts';
import { databaseOf, doiOfUrl } from '../formats/exports/identity.ts';
import type { Head, Store } from '../store/store.ts';

interface Paper {
  unitId: string;
  /** Those that have a record of it. */
  databases: string[];
}

/** Gives records of one paper from different databases one unit, by the DOI in their URLs. */
export class SamePapers {
  /** Records that took the unit of another database's record. */
  joined = 0;
  private readonly unitIds = new Map<string, string>();
  private readonly byDoi = new Map<string, Paper[]>();

  static async among(store: Store, base: Head): Promise<SamePapers> {
    const papers = new SamePapers();
    if (base.version === 0) return papers;
    for await (const units of store.scan(base)) for (const { id, url } of units) papers.add(id, doiOfUrl(url));
    // A store scans in no particular order.
    for (const namesakes of papers.byDoi.values()) namesakes.sort((a, b) => (a.unitId < b.unitId ? -1 : 1));
    return papers;
  }

  /** Two records of one database stay two, as an article and its erratum may share a DOI. */
  unitIdOf(id: string, url: string | undefined): string {
    const known = this.unitIds.get(id);
    if (known !== undefined) return known;
    const doi = doiOfUrl(url);
    const issuer = issuerOf(id);
    const paper = this.byDoi.get(doi ?? '')?.find(({ databases }) => !databases.includes(issuer));
    if (!paper) return this.add(id, doi);
    paper.databases.push(issuer);
    this.unitIds.set(id, paper.unitId);
    this.joined++;
    return paper.unitId;
  }

  private add(id: string, doi: string | undefined): string {
    this.unitIds.set(id, id);
    if (doi) {
      const papers = this.byDoi.get(doi) ?? [];
      if (papers.push({ unitId: id, databases: [issuerOf(id)] }) === 1) this.byDoi.set(detach(doi), papers);
    }
    return id;
  }
}

function issuerOf(id: string): string {
  return databaseOf(id) ?? (id.startsWith('10.') ? 'doi' : 'other');
}
