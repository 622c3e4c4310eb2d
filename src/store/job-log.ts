import { firstIdAt, hasEnded, type Job } from '../corpus/job.ts';
import { type Claim, hasLapsed, ownClaim } from './liveness.ts';

/** One that has not ended carries the claim of the process that runs it. */
export interface StoredJob extends Job {
  claim?: Claim;
}

/** What a database must do to keep jobs. */
export interface JobTable {
  /** Never puts a job that has not ended over one that has. Returns the ids of those that someone wants cancelled. */
  save(jobs: readonly StoredJob[]): Promise<string[]>;
  get(id: string): Promise<StoredJob | undefined>;
  /** The newest first. */
  list(corpus: string | undefined, limit: number): Promise<StoredJob[]>;
  askToCancel(id: string): Promise<void>;
  forgetBefore(id: string): Promise<void>;
}

const KEPT_MS = 7 * 24 * 3600 * 1000;
const JOB_ID = /^[\da-f-]{36}$/;

/** A job that has been committed is marked done in the same transaction, so one that is left over changed nothing. */
function asItStands({ claim = {}, ...job }: StoredJob): Job {
  if (hasEnded(job) || !hasLapsed(claim, Date.now())) return job;
  return {
    ...job,
    state: 'FAILED',
    error: 'The process that ran this job ended first, and nothing was changed. Run it again.',
  };
}

/** The jobs of the last week, from every process that uses the store. */
export class JobLog {
  constructor(private readonly table: JobTable) {}

  /** Saving a job that has not ended renews this process's claim on it. Returns the ids of those to cancel. */
  save(jobs: readonly Job[]): Promise<string[]> {
    const claim = ownClaim(Date.now());
    return this.table.save(jobs.map((job) => (hasEnded(job) ? job : { ...job, claim })));
  }

  async get(id: string): Promise<Job | undefined> {
    const job = JOB_ID.test(id) ? await this.table.get(id) : undefined;
    return job && asItStands(job);
  }

  async list(corpus: string | undefined, limit: number): Promise<Job[]> {
    return (await this.table.list(corpus, limit)).map(asItStands);
  }

  /** The process that runs it hears of this when it next saves the job. */
  askToCancel(id: string): Promise<void> {
    return this.table.askToCancel(id);
  }

  forgetOld(): Promise<void> {
    return this.table.forgetBefore(firstIdAt(Date.now() - KEPT_MS));
  }
}
