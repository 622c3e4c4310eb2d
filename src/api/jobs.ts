import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../corpus/errors.ts';
import type { Limits } from '../corpus/limits.ts';
import { Busy } from '../engine/workers.ts';
import type { UpdateSummary } from '../ingest/update-items.ts';
import type { BugReport } from './format-error.ts';
import type { JobModel } from './models.ts';

const MOST_REMEMBERED = 1000;

/** The jobs that this process has started. */
export class Jobs {
  private readonly known = new Map<string, { job: JobModel; ended: Promise<void> }>();

  constructor(
    private readonly limits: Limits,
    private readonly report: BugReport,
  ) {}

  /** The job goes on whether or not its client waits. */
  start(corpus: string, warnings: string[], work: (id: string) => Promise<UpdateSummary>): string {
    const all = [...this.known.values()].map(({ job }) => job);
    if (all.filter(({ state }) => state === 'RUNNING').length >= this.limits.queue) throw new Busy(this.limits);
    if (all.length >= MOST_REMEMBERED) this.known.delete(all.find(({ state }) => state !== 'RUNNING')?.id ?? '');

    const job: JobModel = {
      id: randomUUID(),
      corpus,
      state: 'RUNNING',
      added: 0,
      replaced: 0,
      unchanged: 0,
      deleted: 0,
      warnings,
    };
    const ended = work(job.id).then(
      (summary) => void Object.assign(job, summary, { state: 'DONE' }),
      (error) => {
        if (!(error instanceof UserError)) this.report(error);
        Object.assign(job, { state: 'FAILED', error: error instanceof UserError ? error.message : 'Internal error.' });
      },
    );
    this.known.set(job.id, { job, ended });
    return job.id;
  }

  /** The job as it is when it ends or the time is up. */
  async wait(id: string, seconds: number): Promise<JobModel | undefined> {
    const entry = this.known.get(id);
    if (entry && seconds > 0)
      await Promise.race([
        entry.ended,
        sleep(1000 * Math.min(seconds, this.limits.seconds), undefined, { ref: false }),
      ]);
    return entry && { ...entry.job };
  }

  /** Returns the errors of those that failed. */
  async allEnded(): Promise<string[]> {
    await Promise.all([...this.known.values()].map(({ ended }) => ended));
    return [...this.known.values()].flatMap(({ job }) => job.error ?? []);
  }
}
