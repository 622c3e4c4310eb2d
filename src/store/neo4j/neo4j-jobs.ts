import { hasEnded } from '../../corpus/job.ts';
import type { JobTable, StoredJob } from '../job-log.ts';
import type { Connection, Run } from './connection.ts';

const JOBS_AT_ONCE = 10_000;

export async function putJobs(run: Run, jobs: readonly StoredJob[]): Promise<string[]> {
  const rows = jobs.map((job) => ({
    id: job.id,
    corpus: job.corpus,
    state: job.state,
    ended: hasEnded(job),
    value: JSON.stringify(job),
  }));
  return (await run<{ id: string }>('jobs/save', { jobs: rows })).map(({ id }) => id);
}

export class Neo4jJobs implements JobTable {
  constructor(
    private readonly connection: Connection,
    private readonly prepare: () => Promise<void>,
  ) {}

  async save(jobs: readonly StoredJob[]): Promise<string[]> {
    await this.prepare();
    return this.connection.write((run) => putJobs(run, jobs));
  }

  async get(id: string): Promise<StoredJob | undefined> {
    const [row] = await this.connection.read<{ value: string }>('jobs/get', { id }, { fresh: true });
    return row && JSON.parse(row.value);
  }

  async list(corpus: string | undefined, limit: number): Promise<StoredJob[]> {
    const rows = await this.connection.read<{ value: string }>('jobs/list', { corpus: corpus ?? null, limit });
    return rows.map(({ value }) => JSON.parse(value));
  }

  async askToCancel(id: string): Promise<void> {
    await this.connection.write((run) => run('jobs/cancel', { id }));
  }

  async forgetBefore(id: string): Promise<void> {
    for (let done = JOBS_AT_ONCE; done === JOBS_AT_ONCE; )
      [{ done }] = await this.connection.write((run) =>
        run<{ done: number }>('jobs/forget', { id, limit: JOBS_AT_ONCE }),
      );
  }
}
