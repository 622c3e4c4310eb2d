import { UserError } from '../../corpus/errors.ts';
import { done, type Job, type JobOutcome, newJob } from '../../corpus/job.ts';
import type { Progress } from '../../corpus/progress.ts';
import type { Change, Head, Store } from '../../store/store.ts';
import { interruptible } from './interruption.ts';

const HEARTBEAT_MS = 1000;
const CANCELLED = new UserError('CONFLICT', 'The job was cancelled, and nothing was changed.');

/** A job in the process that runs it. */
export class JobRun {
  private readonly stopping = new AbortController();

  constructor(
    readonly store: Store,
    public job: Job,
  ) {}

  get signal(): AbortSignal {
    return this.stopping.signal;
  }

  cancel(reason = CANCELLED): void {
    this.stopping.abort(reason);
  }

  start(): void {
    this.signal.throwIfAborted();
    this.job = { ...this.job, state: 'RUNNING' };
  }

  /** Also where a cancelled job stops, if it has nothing to write for a long time. */
  readonly onProgress: Progress = (_stage, count, total) => {
    this.signal.throwIfAborted();
    this.job.progress = Math.min(1, count / (total || 1));
  };

  /** The job is recorded as done in the transaction that commits it, so no crash can leave it in doubt. */
  commit(changes: (base: Head) => AsyncIterable<Change[]>, outcome: () => JobOutcome): Promise<Head> {
    const { store, job, signal } = this;
    const jobs = (version: number): Job[] => [done(this.job, { ...outcome(), version })];
    return store.commit(job.corpus, job.id, changes, { signal, jobs });
  }

  /** Users' errors keep their words. Any other is a bug, which the caller reports. */
  failed(error: unknown): Job {
    const message = error instanceof UserError ? error.message : 'Internal error. Its cause was logged.';
    return { ...this.job, state: this.signal.aborted ? 'CANCELLED' : 'FAILED', error: message };
  }
}

/** Tells the store which jobs this thread runs, how far they are and how they end, and hears of cancellations. */
export class JobKeeper {
  private readonly runs = new Map<string, JobRun>();
  /** Ends that the store could not take yet. */
  private unsaved: Job[] = [];
  private heartbeat?: NodeJS.Timeout;
  private isSaving = false;

  constructor(private readonly store: Store) {}

  open(job: Job): JobRun {
    const run = new JobRun(this.store, job);
    this.runs.set(job.id, run);
    this.heartbeat ??= setInterval(() => this.beat(), HEARTBEAT_MS).unref();
    return run;
  }

  cancel(id: string): void {
    this.runs.get(id)?.cancel();
  }

  cancelAll(reason: UserError): void {
    for (const run of this.runs.values()) run.cancel(reason);
  }

  /** `recorded` are those whose end the commit has stored. */
  async end(jobs: readonly Job[], recorded = false): Promise<void> {
    for (const { id } of jobs) this.runs.delete(id);
    if (!recorded && jobs.length > 0) await this.store.jobs.save(jobs).catch(() => this.unsaved.push(...jobs));
  }

  close(): void {
    clearInterval(this.heartbeat);
  }

  private async beat(): Promise<void> {
    if (this.isSaving || this.runs.size + this.unsaved.length === 0) return;
    this.isSaving = true;
    const ended = this.unsaved.splice(0);
    try {
      const running = Array.from(this.runs.values(), ({ job }) => job);
      for (const id of await this.store.jobs.save([...ended, ...running])) this.cancel(id);
    } catch {
      // The jobs themselves meet the same fault, and report it.
      this.unsaved.push(...ended);
    }
    this.isSaving = false;
  }
}

/** For a command: runs its one job, and leaves it in the history however it ends. */
export async function asJob<T extends JobOutcome>(
  store: Store,
  corpus: string,
  kind: string,
  work: (run: JobRun) => Promise<T>,
): Promise<T> {
  const keeper = new JobKeeper(store);
  const run = keeper.open(newJob(corpus, kind));
  const recorded = async (): Promise<T> => {
    try {
      run.start();
      const outcome = await work(run);
      await keeper.end([done(run.job, outcome)]);
      return outcome;
    } catch (error) {
      await keeper.end([run.failed(error)]);
      throw error;
    } finally {
      keeper.close();
    }
  };
  return interruptible(() => run.cancel(), recorded);
}
