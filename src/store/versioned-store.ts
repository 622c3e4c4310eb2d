import { UserError } from '../corpus/errors.ts';
import type { Fact } from '../corpus/fact.ts';
import { compareText } from '../corpus/text.ts';
import type { Unit } from '../corpus/unit.ts';
import type { Backend, Lease } from './backend.ts';
import { type CorpusRecord, checkReadable, emptyRecord, headOf } from './corpus-record.ts';
import { heldRecord, withLease } from './lease.ts';
import type { Change, Head, Store } from './store.ts';

export interface StoreOptions {
  /** How long a replaced version stays readable. The default outlasts any request. */
  keepMs?: number;
  /** Called when a job has to wait for another writer. */
  onWait?: (corpus: string) => void;
}

const KEEP_MS = 120_000;

/** The protocol of both stores: immutable revisions, one writer, and a head that moves in one small transaction. */
export class VersionedStore<B extends Backend = Backend> implements Store {
  readonly description: string;
  readonly remote: boolean;

  constructor(
    protected readonly backend: B,
    private readonly options: StoreOptions = {},
  ) {
    this.description = backend.description;
    this.remote = backend.remote;
  }

  async heads(): Promise<Head[]> {
    const records = await this.backend.records();
    return records
      .filter(({ version }) => version > 0)
      .map((record) => this.headOf(record))
      .sort((a, b) => compareText(a.corpus, b.corpus));
  }

  async *scan(at: Head): AsyncIterable<Unit[]> {
    if (at.version === 0) return;
    yield* this.backend.scan(at);
    await this.confirm(at);
  }

  async units(at: Head, ids: readonly string[]): Promise<(Unit | undefined)[]> {
    if (at.version === 0) return ids.map(() => undefined);
    const units = await this.backend.units(at, ids);
    await this.confirm(at);
    return units;
  }

  async facts(at: Head): Promise<Fact[]> {
    if (at.version === 0) return [];
    const facts = await this.backend.facts(at);
    await this.confirm(at);
    return facts;
  }

  commit(corpus: string, jobId: string, changes: (base: Head) => AsyncIterable<Change[]>): Promise<Head> {
    return this.asWriter(corpus, async (lease, base) => {
      if (base.jobId === jobId) return this.headOf(base);
      let changed = false;
      for await (const batch of changes(this.headOf(base))) {
        if (batch.length === 0) continue;
        await this.backend.write(lease, base.version + 1, batch);
        changed = true;
      }
      const record = changed
        ? await this.advance(lease, jobId).catch((error) => this.findCommit(corpus, jobId, error))
        : base;
      // The job is done whatever happens now, and the next one purges again.
      await this.backend.purgeBefore(lease, record).catch(() => {});
      return this.headOf(record);
    });
  }

  drop(corpus: string): Promise<void> {
    // Going back to version 0 hides everything at once, and a writer discards what lies beyond the head as it leaves.
    return this.asWriter(corpus, async (lease) => {
      await this.backend.updateRecord(corpus, (found) => {
        const { leaseId, leaseHost, leasePid, leaseUntil } = heldRecord(found, lease);
        return { ...emptyRecord(corpus), leaseId, leaseHost, leasePid, leaseUntil };
      });
      await this.backend.discardAfter(lease, 0);
    });
  }

  close(): Promise<void> {
    return this.backend.close();
  }

  protected headOf(record: CorpusRecord): Head {
    return headOf(record);
  }

  protected asWriter<T>(corpus: string, work: (lease: Lease, record: CorpusRecord) => Promise<T>): Promise<T> {
    return withLease(this.backend, { corpus, onWait: () => this.options.onWait?.(corpus) }, work);
  }

  // Checked after reading, so that a purge in the meantime cannot pass for missing units.
  private async confirm(at: Head): Promise<void> {
    checkReadable(await this.backend.record(at.corpus), at);
  }

  /** A commit can succeed and its reply be lost. The job's id in the record tells which it was. */
  private async findCommit(corpus: string, jobId: string, error: unknown): Promise<CorpusRecord> {
    const record = await this.backend.record(corpus).catch((cause: Error) => {
      const doubt = 'The job was committed whole or not at all; running it again is safe.';
      throw new UserError('STORE_UNAVAILABLE', `${cause.message} ${doubt}`);
    });
    if (record?.jobId !== jobId) throw error;
    return record;
  }

  private async advance(lease: Lease, jobId: string): Promise<CorpusRecord> {
    const { keepMs = KEEP_MS } = this.options;
    const moved = await this.backend.updateRecord(lease.corpus, (found, now) => {
      // The same id means that this is a repeat of a commit whose reply was lost.
      if (found?.jobId === jobId) return found;
      const record = heldRecord(found, lease);
      const version = record.version + 1;
      const aged = now - record.markedAt >= keepMs;
      const mark = aged && { oldestVersion: record.markedVersion, markedVersion: version, markedAt: now };
      return { ...record, ...mark, version, jobId };
    });
    return moved as CorpusRecord;
  }
}
