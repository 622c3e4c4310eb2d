import { int } from 'neo4j-driver';
import type { Fact } from '../../corpus/fact.ts';
import type { Unit } from '../../corpus/unit.ts';
import type { Backend, Lease, RecordUpdate } from '../backend.ts';
import type { CorpusRecord } from '../corpus-record.ts';
import { checkFormat } from '../format.ts';
import type { StoredEntry } from '../inspection.ts';
import type { StoredJob } from '../job-log.ts';
import type { Change, ChangedKey, Freshness, Head } from '../store.ts';
import type { Connection } from './connection.ts';
import { deleteAllItems } from './delete-items.ts';
import { LeasedWriter } from './leased-writer.ts';
import { lockRecord } from './lock-record.ts';
import { Neo4jJobs, putJobs } from './neo4j-jobs.ts';
import { entryFrom, type RevisionProperties, revisionProperties, type UnitProperties, unitFrom } from './revision.ts';
import { createSchema } from './schema.ts';

const REVISIONS_AT_ONCE = 10_000;

// The driver sends every JavaScript number as a float.
function withIntegers(record: CorpusRecord): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(record).map(([name, value]) => [name, typeof value === 'number' ? int(value) : value]),
  );
}

export class Neo4jBackend implements Backend {
  readonly remote = true;
  readonly description: string;
  readonly jobs: Neo4jJobs;
  private hasSchema = false;

  constructor(readonly connection: Connection) {
    this.description = connection.description;
    this.jobs = new Neo4jJobs(connection, () => this.prepare());
  }

  async records(options?: Freshness): Promise<CorpusRecord[]> {
    const rows = await this.connection.read<{ record: CorpusRecord }>('corpus/list', {}, options);
    return rows.flatMap(({ record }) => this.checked(record) ?? []);
  }

  async record(corpus: string): Promise<CorpusRecord | undefined> {
    const [row] = await this.connection.read<{ record: CorpusRecord }>('corpus/get', { corpus });
    return this.checked(row?.record);
  }

  async updateRecord(
    corpus: string,
    update: RecordUpdate,
    jobs?: readonly StoredJob[],
  ): Promise<CorpusRecord | undefined> {
    await this.prepare();
    return this.connection.write(async (run) => {
      const locked = await lockRecord(run, corpus);
      const record = update(this.checked(locked.record), locked.now);
      if (!record) await run('corpus/delete', { corpus });
      else if (record !== locked.record) await run('corpus/save', { corpus, record: withIntegers(record) });
      if (jobs) await putJobs(run, jobs);
      return record;
    });
  }

  async *scan({ corpus, version }: Head): AsyncIterable<Unit[]> {
    for await (const rows of this.connection.stream<UnitProperties>('revisions/scan-units', { corpus, version })) {
      yield rows.map(unitFrom);
    }
  }

  async units({ corpus, version }: Head, ids: readonly string[]): Promise<(Unit | undefined)[]> {
    const rows = await this.connection.read<UnitProperties>('revisions/get-units', { corpus, version, ids });
    const found = new Map(rows.map((row) => [row.id, unitFrom(row)]));
    return ids.map((id) => found.get(id));
  }

  async facts({ corpus, version }: Head): Promise<Fact[]> {
    const rows = await this.connection.read<{ value: string }>('revisions/scan-facts', { corpus, version });
    return rows.map(({ value }) => JSON.parse(value));
  }

  async *inspect({ corpus, version }: Head): AsyncIterable<StoredEntry[]> {
    for await (const rows of this.connection.stream<RevisionProperties>('verify/revisions', { corpus, version }))
      yield rows.map(entryFrom);
  }

  changedSince({ corpus, version }: Head, since: number, most: number): Promise<ChangedKey[]> {
    return this.connection.read('revisions/changed', { corpus, version, since, limit: most + 1 });
  }

  write(lease: Lease, version: number, changes: readonly Change[]): Promise<void> {
    return this.writer(lease).transaction(async (run) => {
      await run('revisions/retire', { version, keys: changes.map(({ kind, key }) => [kind, key]) });
      await run('revisions/create', {
        version,
        revisions: changes.filter(({ value }) => value).map(revisionProperties),
      });
    });
  }

  async discardAfter(lease: Lease, version: number): Promise<void> {
    const writer = this.writer(lease);
    if (version === 0) await deleteAllItems(writer);
    await writer.drain('revisions/discard', { version, limit: REVISIONS_AT_ONCE });
    await writer.drain('revisions/restore', { version, limit: REVISIONS_AT_ONCE });
  }

  async purgeBefore(lease: Lease, { oldestVersion, edgesVersion = 0 }: CorpusRecord): Promise<void> {
    // Publishing finds the pairs to take back in the revisions that were replaced.
    const version = Math.min(oldestVersion, edgesVersion);
    if (version > 1) await this.writer(lease).drain('revisions/purge', { version, limit: REVISIONS_AT_ONCE });
  }

  close(): Promise<void> {
    return this.connection.close();
  }

  writer(lease: Lease): LeasedWriter {
    return new LeasedWriter(this.connection, lease);
  }

  /** Left until the first write, so that an account that may only read can serve. */
  private async prepare(): Promise<void> {
    if (!this.hasSchema) await createSchema(this.connection);
    this.hasSchema = true;
  }

  // Locking a corpus that does not exist makes a node with a name and nothing else.
  private checked(record: CorpusRecord | undefined): CorpusRecord | undefined {
    if (record?.format === undefined) return undefined;
    checkFormat(record.format, this.description);
    return record;
  }
}
