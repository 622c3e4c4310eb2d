import { UserError } from '../corpus/errors.ts';
import type { Limits } from '../corpus/limits.ts';
import type { Store } from '../store/store.ts';
import { Budget } from './budget.ts';
import { Heads } from './heads.ts';
import { Memory, type Resident } from './memory.ts';
import { cacheFallsDue, cachePairs, pairsKey } from './pair-cache.ts';
import { publish } from './publish.ts';
import { Recommenders } from './recommenders.ts';
import { type Services, Session } from './session.ts';
import { Snapshots } from './snapshots.ts';
import { Workers } from './workers.ts';

export interface EngineOptions {
  limits: Limits;
  /** For a process that answers many requests: it uses workers, caches pairs and watches for new versions. */
  serving?: boolean;
}

/** What outlives a request: snapshots, caches and workers. */
export class Engine {
  readonly limits: Limits;
  readonly recommenders: Recommenders;
  private readonly services: Services;
  private readonly workers?: Workers;
  /** One pair cache is built at a time, so that each finds the room that was made for it. */
  private caching = Promise.resolve();
  private readonly closing = new AbortController();

  constructor(store: Store, { limits, serving }: EngineOptions) {
    const memory = new Memory(limits.memoryBytes);
    const heads = new Heads(store);
    const snapshots = new Snapshots(store, memory, limits);
    this.limits = limits;
    this.services = {
      store,
      memory,
      heads,
      snapshots,
      noteCounting: (resident, steps) => this.noteCounting(resident, steps),
    };
    this.workers = serving ? new Workers(limits) : undefined;
    this.recommenders = new Recommenders(memory, limits, this.workers);
    if (serving) void heads.watch(this.closing.signal);
  }

  session(): Session {
    return new Session(this.services, new Budget(this.limits, this.workers));
  }

  /** Runs a job, and returns once its version is served and published. Trouble after the commit is only a warning. */
  async write<T extends { version: number }>(
    corpus: string,
    job: (store: Store) => Promise<T>,
    warnings: string[],
  ): Promise<T> {
    const { store } = this.services;
    const done = await job(store);
    try {
      await this.session().view(corpus, null, done.version);
      await publish(store, corpus, { limits: this.limits });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      warnings.push(`The change is stored, but is not yet served or published everywhere. ${error.message}`);
    }
    return done;
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.workers?.close();
  }

  private noteCounting(resident: Resident, steps: number): void {
    const { memory } = this.services;
    if (memory.cached(pairsKey(resident)) || !this.workers || !cacheFallsDue(resident, steps)) return;
    const budget = new Budget({ ...this.limits, steps: Infinity, seconds: Infinity }, this.workers);
    // Answers are the same without the cache, so a failure only means trying again later.
    this.caching = this.caching
      .then(() => cachePairs(resident, memory, budget))
      .catch(() => {
        resident.cacheAt = 2 * resident.spentCounting;
      });
  }
}
