import type { Limits } from '../corpus/limits.ts';
import type { Graph } from '../graph/graph.ts';
import { Meter } from '../graph/meter.ts';
import { type Splice, splice } from '../graph/revise.ts';
import type { Store } from '../store/store.ts';
import { Budget } from './budget.ts';
import { DiskCache } from './disk-cache.ts';
import { Heads } from './heads.ts';
import { Memory, type Resident } from './memory.ts';
import { cacheFallsDue, cachePairs, pairsKey } from './pair-cache.ts';
import { Recommenders } from './recommenders.ts';
import { type Services, Session } from './session.ts';
import { Snapshots } from './snapshots.ts';
import { Workers } from './workers.ts';

export interface EngineOptions {
  limits: Limits;
  /** For a process that answers many requests: it uses workers, caches pairs and watches for new versions. */
  serving?: boolean;
}

/** With fewer, the next snapshot is built sooner than a thread is told of it. */
const FEW_UNITS = 2000;

/** What outlives a request: snapshots, caches and workers. */
export class Engine {
  readonly limits: Limits;
  readonly recommenders: Recommenders;
  private readonly services: Services;
  private readonly workers?: Workers;
  /** A thread for the next snapshot, which must not wait behind analyses. */
  private readonly reviser?: Workers;
  /** One pair cache is built at a time, so that each finds the room that was made for it. */
  private caching = Promise.resolve();
  private readonly closing = new AbortController();

  constructor(
    readonly store: Store,
    { limits, serving }: EngineOptions,
  ) {
    const memory = new Memory(limits.memoryBytes);
    const heads = new Heads(store);
    this.reviser = serving ? new Workers({ ...limits, queue: Infinity }, { threads: 1, yields: false }) : undefined;
    const disk = serving || !store.cache ? undefined : new DiskCache(store);
    const snapshots = new Snapshots(store, memory, limits, (graph, how) => this.splice(graph, how), disk);
    this.limits = limits;
    this.services = {
      store,
      memory,
      heads,
      snapshots,
      noteCounting: (resident, steps) => this.noteCounting(resident, steps),
    };
    this.workers = serving ? new Workers(limits) : undefined;
    this.recommenders = new Recommenders(memory, limits, this.workers, disk);
    if (serving) void heads.watch(this.closing.signal);
  }

  /** Of the memory budget. */
  get usedBytes(): number {
    return this.services.memory.usedBytes;
  }

  session(): Session {
    return new Session(this.services, new Budget(this.limits, this.workers));
  }

  /** For a job of this process, from its start until it is served. */
  during<T>(corpus: string, job: () => Promise<T>): Promise<T> {
    return this.services.snapshots.during(corpus, job);
  }

  /** From now on, requests see every job that was committed before this call. */
  async catchUp(corpus: string): Promise<void> {
    const { heads, snapshots, memory } = this.services;
    const head = await heads.newest(corpus);
    if (head) await snapshots.catchUp(head);
    else memory.forget(corpus);
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all([this.workers?.close(), this.reviser?.close()]);
  }

  private async splice(input: Graph, query: Splice): Promise<Graph> {
    if (!this.reviser || input.dates.length < FEW_UNITS) return splice(input, new Meter(), query);
    const { value } = await this.reviser.run({ name: 'splice', input, query, steps: Infinity, deadline: Infinity });
    return value as Graph;
  }

  private noteCounting(resident: Resident, steps: number): void {
    const { memory } = this.services;
    if (memory.cached(pairsKey(resident)) || !this.workers || !cacheFallsDue(resident, steps)) return;
    const budget = Budget.unlimited(this.limits, this.workers);
    // Answers are the same without the cache, so a failure only means trying again later.
    this.caching = this.caching
      .then(() => cachePairs(resident, memory, budget))
      .catch(() => {
        resident.cacheAt = 2 * resident.spentCounting;
      });
  }
}
