import { LRUCache } from 'lru-cache';
import type { Catalog } from '../graph/catalog.ts';
import type { Graph } from '../graph/graph.ts';
import type { Head } from '../store/store.ts';

/** A graph held in memory, with what has been worked out about it. */
export interface Resident {
  key: string;
  bytes: number;
  graph: Graph;
  /** For a scope: each of its units' ranks in the snapshot. */
  units?: Uint32Array;
  degrees?: Uint32Array;
  /** Steps spent on counting pairs so far, and the number at which caching them all pays. */
  spentCounting: number;
  cacheAt?: number;
}

/** One version of a corpus. It never changes. */
export interface Snapshot extends Resident {
  head: Head;
  catalog: Catalog;
  unitIds: readonly string[];
}

/** Scopes are quick to make again and every date range is another, so they may not fill the budget. */
const SCOPES_SHARE = 1 / 16;
const MOST_ENTRIES = 1000;

/** Snapshots and scopes under one budget. The least recently used go first. */
export class Memory {
  private readonly cache: LRUCache<string, Resident>;

  constructor(readonly budget: number) {
    this.cache = new LRUCache({
      max: MOST_ENTRIES,
      maxSize: budget,
      sizeCalculation: ({ bytes }) => Math.max(1, Math.ceil(bytes)),
    });
  }

  snapshot(corpus: string): Snapshot | undefined {
    return this.cache.get(corpus) as Snapshot | undefined;
  }

  scope(key: string): Resident | undefined {
    return this.cache.get(key);
  }

  holds(resident: Resident): boolean {
    return this.cache.peek(resident.key) === resident;
  }

  /** Also takes note of a new size. */
  keep(resident: Resident): void {
    this.cache.delete(resident.key);
    this.cache.set(resident.key, resident);
    let scopeBytes = 0;
    for (const held of [...this.cache.values()].filter(({ units }) => units)) {
      if (scopeBytes > 0 && scopeBytes + held.bytes > SCOPES_SHARE * this.budget) this.cache.delete(held.key);
      else scopeBytes += held.bytes;
    }
  }

  /** Drops a corpus's snapshot and scopes. */
  forget(corpus: string): void {
    for (const key of [...this.cache.keys()]) {
      if (key === corpus || key.startsWith(`${corpus}/`)) this.cache.delete(key);
    }
  }
}

export function scopeKey({ corpus, uid, version }: Head, scope: unknown): string {
  return `${corpus}/${uid}/${version}/${JSON.stringify(scope)}`;
}
