import type { Fact } from '../corpus/fact.ts';
import type { ItemId, ItemName } from '../corpus/item.ts';
import type { Job } from '../corpus/job.ts';
import type { Unit } from '../corpus/unit.ts';
import type { GraphInspector, StoredEntry } from './inspection.ts';
import type { JobLog } from './job-log.ts';

export type { GraphInspector, PublishedEdges, StoredEntry } from './inspection.ts';

/** One version of a corpus. What a store returns for a head never changes. */
export interface Head {
  corpus: string;
  /** New after a drop, so that versions of a corpus that was made again are not mistaken for the old ones. */
  uid: string;
  /** 0 until the first job is committed. */
  version: number;
  /** Set by a store that publishes a graph: the version that the graph shows. */
  edgesVersion?: number;
  /** Whether revisions that only earlier versions need may still be stored. */
  hasLeftovers?: boolean;
}

/** A null value deletes. */
export type Change =
  { kind: 'unit'; key: string; value: Unit | null } | { kind: 'fact'; key: string; value: Fact | null };

export type ChangedKey = Pick<Change, 'kind' | 'key'>;

export interface CommitOptions {
  /** Takes the job back, unless it has been committed. */
  signal?: AbortSignal;
  /** The jobs to record in the transaction that commits them, given the new version. */
  jobs?: (version: number) => Job[];
}

export interface Freshness {
  /** On a cluster, sees what other connections have only just committed, and so do the reads that follow. */
  fresh?: boolean;
}

export type Inspect = (graph: GraphInspector, head: Head) => Promise<void>;

/** Stores only store and fetch. Reading a head that has been purged or dropped is a CONFLICT. */
export interface Store {
  /** For messages; it holds no secret. */
  readonly description: string;
  /** Whether a call crosses the network, which makes it too slow for every request. */
  readonly remote: boolean;
  readonly jobs: JobLog;
  readonly cache?: VersionCache;

  /** The newest head of each corpus, by name. */
  heads(options?: Freshness): Promise<Head[]>;
  /** Every unit, in no particular order. */
  scan(at: Head): AsyncIterable<Unit[]>;
  units(at: Head, ids: readonly string[]): Promise<(Unit | undefined)[]>;
  facts(at: Head): Promise<Fact[]>;
  /** Every revision that the version shows, however damaged. */
  inspect(at: Head): AsyncIterable<StoredEntry[]>;
  /** What was written or deleted after an earlier version. Undefined if that is over `most`, or no longer known. */
  changedSince(at: Head, version: number, most: number): Promise<ChangedKey[] | undefined>;
  /**
   * Applies all the changes as one new version, or none of them. A key may come once in a batch; a later batch overrules it.
   * The writer can read what it has written so far at `base.version + 1`.
   * With no changes, or a job id that the last commit had, the head stays where it is.
   */
  commit(
    corpus: string,
    jobId: string,
    changes: (base: Head) => AsyncIterable<Change[]>,
    options?: CommitOptions,
  ): Promise<Head>;
  /** Deletes replaced and deleted revisions once nobody can be reading them. */
  tidy(corpus: string): Promise<void>;
  /**
   * Brings the published graph up to the newest head. `write` is not called if it is there already. The graph then stays
   * as it is until `inspect` ends. Jobs go on meanwhile.
   */
  publish?(corpus: string, write: (graph: GraphWriter, head: Head) => Promise<void>, inspect?: Inspect): Promise<void>;
  /** The published graph, at a head whose `edgesVersion` is its version. */
  graphAt?(at: Head): GraphReader;
  drop(corpus: string): Promise<void>;
  close(): Promise<void>;
}

export interface CountedItem extends ItemName {
  label: string;
  /** Null for pair counts that came without. */
  count: number | null;
}

/** Every edge from one item to the others in the list given to `putItems`, which names them by position. */
export interface EdgeRow {
  from: number;
  to: number[];
  counts: number[];
  /** It lists only the edges that have changed. The others stay. */
  isPartial: boolean;
}

/** A unit and its items, which are named as in EdgeRow. */
export interface UnitLinks {
  id: string;
  members: number[];
}

/** What has changed since the last finished publication. */
export interface Unpublished {
  /** The ids of units that were added or replaced. */
  units: Set<string>;
  /** The members of units that were replaced or deleted. */
  formerMembers: Set<ItemId>;
  /** The items and aliases whose facts changed. */
  described: Set<ItemId>;
  /** The aliases whose merges were undone or changed. What they had been merged into is among `formerMembers`. */
  unmerged: Set<ItemId>;
}

/** Every write states how things must be, never a difference, so an interrupted publication can be run again. */
export interface GraphWriter {
  changes(): Promise<Unpublished>;
  /** Those of the items that have a node. */
  published(items: readonly ItemId[]): Promise<ItemId[]>;
  relabel(items: readonly CountedItem[]): Promise<void>;
  putItems(items: readonly CountedItem[]): Promise<void>;
  /** Also unlinks the units that were replaced or deleted. */
  linkUnits(units: Iterable<UnitLinks>, onProgress: (done: number) => void): Promise<void>;
  /** Takes one row for each item, even an empty one. */
  putEdges(rows: Iterable<EdgeRow>, onProgress: (done: number) => void): Promise<void>;
  removeItems(items: readonly ItemName[]): Promise<void>;
}

export interface CorpusSize {
  units: number;
  items: number;
  memberships: number;
  pairs: number;
  /** The units' dates. */
  first: string | null;
  last: string | null;
}

/** The item at its other end, and its count. */
export type Edge = [type: string, key: string, count: number];

/** Each read is a CONFLICT if the graph has changed since. */
export interface GraphReader {
  size(): Promise<CorpusSize>;
  items(): AsyncIterable<(ItemName & { count: number })[]>;
  /** For each item, all its edges or those that lead to one of `among`. */
  edges(items: readonly ItemName[], among?: readonly ItemName[]): Promise<Edge[][]>;
  /** Those that hold all the items, of which the first should be the rarest. */
  unitsHolding(items: readonly ItemName[]): AsyncIterable<Unit[]>;
}

/** Bytes that were worked out from one version. They may be gone at any time, and are once it is replaced. */
export interface VersionCache {
  get(at: Head, name: string): Promise<Buffer | undefined>;
  put(at: Head, name: string, bytes: readonly Uint8Array[]): Promise<void>;
}
