import type { Fact } from '../corpus/fact.ts';
import type { Unit } from '../corpus/unit.ts';
import type { CorpusRecord } from './corpus-record.ts';
import type { StoredEntry } from './inspection.ts';
import type { JobTable, StoredJob } from './job-log.ts';
import type { Change, ChangedKey, Freshness, Head } from './store.ts';

/** The right to write to one corpus. Every write checks, in its own transaction, that the lease is still held. */
export interface Lease {
  corpus: string;
  /** The record that holds it: the corpus's own for its writer, and another for its publisher. */
  name: string;
  id: string;
}

/** Returns the record to keep, or undefined to keep none. `now` is the database's clock. It may run more than once. */
export type RecordUpdate = (record: CorpusRecord | undefined, now: number) => CorpusRecord | undefined;

/** What a database must do for VersionedStore, which holds the protocol that both share. */
export interface Backend {
  readonly description: string;
  readonly remote: boolean;
  readonly jobs: JobTable;

  records(options?: Freshness): Promise<CorpusRecord[]>;
  record(corpus: string): Promise<CorpusRecord | undefined>;
  /** Atomic together with the saving of `jobs`, and durable once it returns. */
  updateRecord(corpus: string, update: RecordUpdate, jobs?: readonly StoredJob[]): Promise<CorpusRecord | undefined>;

  scan(at: Head): AsyncIterable<Unit[]>;
  units(at: Head, ids: readonly string[]): Promise<(Unit | undefined)[]>;
  facts(at: Head): Promise<Fact[]>;
  inspect(at: Head): AsyncIterable<StoredEntry[]>;
  /** It may stop once it has more than `most`, and may repeat a key. */
  changedSince(at: Head, version: number, most: number): Promise<ChangedKey[]>;

  /** Writes revisions that readers of earlier versions do not see. Repeating a call does no harm. */
  write(lease: Lease, version: number, changes: readonly Change[]): Promise<void>;
  /** Takes back everything written for later versions. */
  discardAfter(lease: Lease, version: number): Promise<void>;
  /** Deletes the revisions that only earlier versions need. */
  purgeBefore(lease: Lease, record: CorpusRecord): Promise<void>;
  close(): Promise<void>;
}
