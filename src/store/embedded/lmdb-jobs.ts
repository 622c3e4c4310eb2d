import type { Database, RootDatabase } from 'lmdb';
import { hasEnded } from '../../corpus/job.ts';
import type { JobTable, StoredJob } from '../job-log.ts';

type Transact = <T>(work: () => T) => T;

export class LmdbJobs implements JobTable {
  private readonly jobs: Database<{ job: StoredJob; cancel?: boolean }, string>;

  constructor(
    private readonly root: RootDatabase,
    private readonly transact: Transact,
  ) {
    this.jobs = root.openDB({ name: 'jobs', encoding: 'json' });
  }

  /** Inside a transaction. */
  put(jobs: readonly StoredJob[]): string[] {
    return jobs.flatMap((job) => {
      const old = this.jobs.get(job.id);
      if (!old || !hasEnded(old.job) || job.state === 'DONE') this.jobs.putSync(job.id, { ...old, job });
      return old?.cancel ? job.id : [];
    });
  }

  async save(jobs: readonly StoredJob[]): Promise<string[]> {
    return this.transact(() => this.put(jobs));
  }

  async get(id: string): Promise<StoredJob | undefined> {
    this.root.resetReadTxn();
    return this.jobs.get(id)?.job;
  }

  async list(corpus: string | undefined, limit: number): Promise<StoredJob[]> {
    this.root.resetReadTxn();
    const found: StoredJob[] = [];
    for (const { value } of this.jobs.getRange({ reverse: true })) {
      if (found.length === limit) break;
      if ((corpus ?? value.job.corpus) === value.job.corpus) found.push(value.job);
    }
    return found;
  }

  async askToCancel(id: string): Promise<void> {
    this.transact(() => {
      const old = this.jobs.get(id);
      if (old) this.jobs.putSync(id, { ...old, cancel: true });
    });
  }

  async forgetBefore(end: string): Promise<void> {
    const ids = [...this.jobs.getKeys({ end })];
    if (ids.length > 0) this.transact(() => ids.map((id) => this.jobs.removeSync(id)));
  }
}
