import { randomUUID } from 'node:crypto';
import { batches } from '../corpus/batches.ts';
import { fileError, UserError } from '../corpus/errors.ts';
import { factKey, type TypeFact } from '../corpus/fact.ts';
import { itemName } from '../corpus/item.ts';
import type { Limits } from '../corpus/limits.ts';
import { checkCorpusName } from '../corpus/name.ts';
import { NO_PROGRESS, type Progress } from '../corpus/progress.ts';
import { compareText, quote } from '../corpus/text.ts';
import { sameUnit, type Unit } from '../corpus/unit.ts';
import { describe } from '../formats/describe.ts';
import { type InputFile, openFiles } from '../formats/input-file.ts';
import { ItemIds } from '../formats/item-ids.ts';
import type { ReadOptions } from '../formats/options.ts';
import type { Change, Head, Store } from '../store/store.ts';
import { type Draft, toUnit } from './draft.ts';
import { type ChangedFile, FileHistory } from './file-history.ts';
import { readDrafts } from './read-drafts.ts';

export interface IngestOptions extends ReadOptions {
  limits: Limits;
  /** Add to a stored unit instead of replacing it. */
  append?: boolean;
  changedFile?: ChangedFile;
  /** Do everything but write. */
  dryRun?: boolean;
  onProgress?: Progress;
  /** Sees every unit of the job as it will be stored. */
  onUnits?: (units: readonly Unit[]) => void;
}

export interface Summary {
  files: { path: string; reading: string }[];
  added: number;
  replaced: number;
  unchanged: number;
  deleted: number;
  /** In the job's files, not in the whole corpus. */
  items: number;
  memberships: number;
  undated: number;
  warnings: string[];
  /** The corpus's version after the job. */
  version: number;
}

const IDS_PER_READ = 10_000;

/** Turns files into the changes that make the corpus hold them. */
class Job {
  readonly summary: Summary;
  private readonly files: InputFile[];
  private largestUnit = 0;

  constructor(
    private readonly store: Store,
    files: readonly InputFile[],
    private readonly options: IngestOptions,
  ) {
    const counts = {
      added: 0,
      replaced: 0,
      unchanged: 0,
      deleted: 0,
      items: 0,
      memberships: 0,
      undated: 0,
      version: 0,
    };
    this.summary = {
      ...counts,
      files: files.map((file) => ({ path: file.source.path, reading: describe(file) })),
      warnings: [],
    };
    // A fixed order, so that the order on the command line changes nothing.
    const sorted = files.toSorted(
      (a, b) => compareText(a.source.name, b.source.name) || compareText(a.source.digest, b.source.digest),
    );
    const byDigest = new Map<string, InputFile>();
    for (const file of sorted) {
      const twin = byDigest.get(file.source.digest);
      if (twin) this.warn(`${file.source.path} has the same content as ${twin.source.path}, so it counts once.`);
      else byDigest.set(file.source.digest, file);
    }
    this.files = [...byDigest.values()];
    const assumed = files.find(({ layout }) => layout.isHeaderAssumed);
    if (assumed)
      this.warn(
        `${assumed.source.path}, line ${assumed.layout.header?.line} is taken as the header. If it is data, add --no-header.`,
      );
  }

  warn(message: string): void {
    this.summary.warnings.push(message);
  }

  async *changes(base: Head): AsyncIterable<Change[]> {
    const { store, files, summary } = this;
    const { append = false, changedFile, onProgress = NO_PROGRESS } = this.options;
    const facts = await store.facts(base);
    const history = new FileHistory(facts, files, changedFile);
    const ids = new ItemIds(facts.flatMap((fact) => (fact.kind === 'type' ? fact.name : [])));

    for await (const drafts of readDrafts(files, { ids, history, onProgress, warn: (message) => this.warn(message) })) {
      yield await this.unitChanges(base, drafts, ids);
    }
    summary.items = ids.ids.length;
    if (summary.added + summary.replaced + summary.unchanged === 0) {
      throw fileError({ file: files[0].source.path }, 'no row has a unit id. Check --unit.');
    }
    if (this.largestUnit < 2)
      this.warn('No unit holds two items, so there are no pairs. Check --unit, --delimiter and --separator.');

    if (ids.newTypes.length > 0 && ids.knownTypes.length > 0) {
      const [fresh, known] = [ids.newTypes, ids.knownTypes].map((types) => types.map(quote).join(', '));
      this.warn(`The item type ${fresh} is new beside ${known}. The same key under two types is two items.`);
    }
    const lookalikes = ids.findLookalikes()?.map((id) => quote(itemName(id).key));
    if (lookalikes)
      this.warn(
        `Items that differ only in case, accents or spacing are counted apart, such as ${lookalikes.join(' and ')}.`,
      );

    for (const leftovers of batches(history.leftovers(append), IDS_PER_READ)) {
      const stored = (await store.units(base, leftovers)).filter((unit) => unit !== undefined);
      summary.deleted += stored.length;
      yield stored.map(({ id }) => ({ kind: 'unit', key: id, value: null }));
    }

    // A file that changes no unit leaves no trace, so the version stays as it is.
    if (summary.added + summary.replaced + summary.deleted === 0) return;
    const types = ids.newTypes.map((name): TypeFact => ({ kind: 'type', name }));
    yield [...history.changes(append), ...types.map((value): Change => ({ kind: 'fact', key: factKey(value), value }))];
  }

  private async unitChanges(base: Head, drafts: readonly Draft[], { ids }: ItemIds): Promise<Change[]> {
    const { summary } = this;
    const { append, limits, onUnits } = this.options;
    const stored = await this.store.units(
      base,
      drafts.map(({ id }) => id),
    );
    const units = drafts.map((draft, i) => toUnit(draft, ids, append ? stored[i] : undefined, limits));
    onUnits?.(units);

    const changes: Change[] = [];
    units.forEach((unit, i) => {
      const old = stored[i];
      const fate = !old ? 'added' : sameUnit(old, unit) ? 'unchanged' : 'replaced';
      summary[fate]++;
      summary.memberships += unit.members.length;
      if (unit.date === undefined) summary.undated++;
      this.largestUnit = Math.max(this.largestUnit, unit.members.length);
      if (fate !== 'unchanged') changes.push({ kind: 'unit', key: unit.id, value: unit });
    });
    return changes;
  }
}

/** Loads the files as one job: all of them, or nothing. */
export async function ingest(
  store: Store,
  corpus: string,
  paths: readonly string[],
  options: IngestOptions,
): Promise<Summary> {
  checkCorpusName(corpus);
  const { files, empty } = await openFiles(paths, options, options.limits);
  if (files.length === 0) throw new UserError('BAD_FILE', `${empty.join(', ')}: there are no rows of data.`);
  const job = new Job(store, files, options);
  for (const path of empty) job.warn(`${path} has no rows of data.`);

  if (!options.dryRun) {
    const { version } = await store.commit(corpus, randomUUID(), (base) => job.changes(base));
    return { ...job.summary, version };
  }
  const base = (await store.heads()).find((head) => head.corpus === corpus) ?? { corpus, uid: '', version: 0 };
  for await (const _ of job.changes(base));
  return { ...job.summary, version: base.version };
}
