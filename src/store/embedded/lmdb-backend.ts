import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Database, RootDatabase } from 'lmdb';
import { batches } from '../../corpus/batches.ts';
import type { Fact } from '../../corpus/fact.ts';
import { MAX_UNIT_ID_BYTES, type Unit } from '../../corpus/unit.ts';
import type { Backend, Lease, RecordUpdate } from '../backend.ts';
import type { CorpusRecord } from '../corpus-record.ts';
import { type StoredEntry, UNREADABLE } from '../inspection.ts';
import type { StoredJob } from '../job-log.ts';
import { heldRecord } from '../lease.ts';
import type { Change, ChangedKey, Head } from '../store.ts';
import { changedKey, corpusRange, type KeyRange, kindRange, localKey, logKey, logRange, revisionsKey } from './keys.ts';
import { LmdbJobs } from './lmdb-jobs.ts';
import { pack, type Revisions, valueAt } from './revisions.ts';
import { writeFault } from './write-fault.ts';

const SCAN_BATCH = 2000;
const DELETE_BATCH = 50_000;

export class LmdbBackend implements Backend {
  readonly remote = false;
  readonly jobs: LmdbJobs;
  private readonly corpora: Database<CorpusRecord, string>;
  private readonly entries: Database<Revisions | string[], Buffer>;

  constructor(
    private readonly root: RootDatabase,
    readonly description: string,
  ) {
    this.corpora = root.openDB({ name: 'corpora', encoding: 'json' });
    this.entries = root.openDB({ name: 'entries', encoding: 'json', keyEncoding: 'binary' });
    this.jobs = new LmdbJobs(root, (work) => this.transact(work));
  }

  async records(): Promise<CorpusRecord[]> {
    // lmdb would otherwise answer from a read transaction begun before another process's commit.
    this.root.resetReadTxn();
    return Array.from(this.corpora.getRange(), ({ value }) => value);
  }

  async record(corpus: string): Promise<CorpusRecord | undefined> {
    this.root.resetReadTxn();
    return this.corpora.get(corpus);
  }

  async updateRecord(
    corpus: string,
    update: RecordUpdate,
    jobs: readonly StoredJob[] = [],
  ): Promise<CorpusRecord | undefined> {
    return this.transact(() => {
      const found = this.corpora.get(corpus);
      const record = update(found, Date.now());
      if (!record) this.corpora.removeSync(corpus);
      else if (record !== found) this.corpora.putSync(corpus, record);
      this.jobs.put(jobs);
      return record;
    });
  }

  async *scan(at: Head): AsyncIterable<Unit[]> {
    for (const units of batches(this.values<Unit>(at, 'unit'), SCAN_BATCH)) {
      yield units;
      await nextTurn();
    }
  }

  async units(at: Head, ids: readonly string[]): Promise<(Unit | undefined)[]> {
    return ids.map((id) =>
      // A longer key than lmdb holds can crash the process.
      Buffer.byteLength(id) > MAX_UNIT_ID_BYTES
        ? undefined
        : valueAt<Unit>(this.revisions(revisionsKey(at.corpus, localKey('unit', id))), at.version),
    );
  }

  async facts(at: Head): Promise<Fact[]> {
    return [...this.values<Fact>(at, 'fact')];
  }

  async *inspect({ corpus, version }: Head): AsyncIterable<StoredEntry[]> {
    for (const kind of ['fact', 'unit'] as const) {
      const range = kindRange(corpus, kind);
      for (const keys of batches(this.entries.getKeys(range), SCAN_BATCH)) {
        yield keys.flatMap((bytes) => {
          const found = this.inspected(bytes, version);
          return found ? { kind, key: bytes.subarray(range.start.length).toString(), ...found } : [];
        });
        await nextTurn();
      }
    }
  }

  async changedSince({ corpus, version }: Head, since: number, most: number): Promise<ChangedKey[]> {
    const keys: ChangedKey[] = [];
    for (const { value } of this.entries.getRange(logRange(corpus, since + 1, version))) {
      for (const local of value as string[]) keys.push(changedKey(local));
      if (keys.length > most) break;
    }
    return keys;
  }

  async write(lease: Lease, version: number, changes: readonly Change[]): Promise<void> {
    await this.asHolder(lease, () => {
      const log: string[] = [];
      for (const change of changes) {
        const local = localKey(change.kind, change.key);
        const bytes = revisionsKey(lease.corpus, local);
        const earlier = version === 1 ? [] : (this.revisions(bytes) ?? []).filter(([since]) => since < version);
        this.entries.putSync(bytes, [[version, pack(change)], ...earlier]);
        log.push(local);
      }
      // The first version replaces nothing and is only ever taken back whole, so it needs no log.
      if (version > 1) this.entries.putSync(logKey(lease.corpus, version, randomUUID()), log);
    });
  }

  async discardAfter(lease: Lease, version: number): Promise<void> {
    if (version === 0) return this.deleteRange(lease, corpusRange(lease.corpus));
    const range = logRange(lease.corpus, version + 1);
    return this.rewriteLogged(lease, range, (revisions) => revisions.filter(([since]) => since <= version));
  }

  purgeBefore(lease: Lease, { oldestVersion }: CorpusRecord): Promise<void> {
    return this.rewriteLogged(lease, logRange(lease.corpus, 0, oldestVersion), (revisions) => {
      const oldestNeeded = revisions.find(([since]) => since <= oldestVersion);
      return revisions.filter((revision) => revision[0] > oldestVersion || (revision === oldestNeeded && revision[1]));
    });
  }

  close(): Promise<void> {
    return this.root.close();
  }

  private revisions(key: Buffer): Revisions | undefined {
    return this.entries.get(key) as Revisions | undefined;
  }

  private inspected(key: Buffer, version: number): Pick<StoredEntry, 'value' | 'flaw'> | undefined {
    try {
      const revisions = this.revisions(key) ?? [];
      if (revisions.some(([since], i) => !Number.isInteger(since) || since >= revisions[i - 1]?.[0]))
        return { flaw: 'has revisions that are doubled or out of order' };
      const value = valueAt(revisions, version);
      return value === undefined ? undefined : { value };
    } catch {
      return { flaw: UNREADABLE };
    }
  }

  private *values<T extends Unit | Fact>(at: Head, kind: Change['kind']): Generator<T> {
    for (const entry of this.entries.getRange(kindRange(at.corpus, kind))) {
      const value = valueAt<T>(entry.value as Revisions, at.version);
      if (value) yield value;
    }
  }

  /** Rewrites the revisions of every key in a part of the log, and then forgets that part. */
  private async rewriteLogged(lease: Lease, range: KeyRange, rewrite: (old: Revisions) => Revisions): Promise<void> {
    for (const entry of [...this.entries.getKeys(range)]) {
      await this.asHolder(lease, () => {
        for (const local of this.entries.get(entry) as string[]) {
          const key = revisionsKey(lease.corpus, local);
          const kept = rewrite(this.revisions(key) ?? []);
          if (kept.length > 0) this.entries.putSync(key, kept);
          else this.entries.removeSync(key);
        }
        this.entries.removeSync(entry);
      });
    }
  }

  private async deleteRange(lease: Lease, range: KeyRange): Promise<void> {
    for (;;) {
      const keys = [...this.entries.getKeys({ ...range, limit: DELETE_BATCH })];
      if (keys.length === 0) return;
      await this.asHolder(lease, () => {
        for (const key of keys) this.entries.removeSync(key);
      });
    }
  }

  private async asHolder(lease: Lease, write: () => void): Promise<void> {
    this.transact(() => {
      heldRecord(this.corpora.get(lease.corpus), lease);
      write();
    });
    // Lets the lease's renewal run between synchronous transactions.
    await nextTurn();
  }

  private transact<T>(work: () => T): T {
    try {
      return this.root.transactionSync(work);
    } catch (error) {
      throw writeFault(error, this.description);
    }
  }
}
