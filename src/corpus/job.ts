import { v7 as timeOrderedId } from 'uuid';

export type JobState = 'QUEUED' | 'RUNNING' | 'DONE' | 'FAILED' | 'CANCELLED';

export interface JobCounts {
  added: number;
  replaced: number;
  unchanged: number;
  deleted: number;
}

/** One change to a corpus, which is made whole or not at all. */
export interface Job extends JobCounts {
  /** Later jobs have later ids. */
  id: string;
  corpus: string;
  /** The mutation or command that made it. */
  kind: string;
  state: JobState;
  /** In ISO 8601. */
  createdAt: string;
  /** From 0 to 1, of the stage that it is in. */
  progress?: number;
  version?: number;
  warnings: string[];
  error?: string;
}

/** What a job's work reports when it has gone well. */
export interface JobOutcome extends Partial<JobCounts> {
  version?: number;
  warnings?: readonly string[];
}

export const NO_COUNTS: JobCounts = { added: 0, replaced: 0, unchanged: 0, deleted: 0 };

export function newJob(corpus: string, kind: string, warnings: string[] = []): Job {
  return {
    id: timeOrderedId(),
    corpus,
    kind,
    state: 'QUEUED',
    createdAt: new Date().toISOString(),
    ...NO_COUNTS,
    warnings,
  };
}

/** Below the id of every job that was made from this time on. */
export function firstIdAt(time: number): string {
  return timeOrderedId({ msecs: time }).slice(0, 13);
}

export function hasEnded({ state }: Job): boolean {
  return state !== 'QUEUED' && state !== 'RUNNING';
}

export function done(
  job: Job,
  { added = 0, replaced = 0, unchanged = 0, deleted = 0, version, warnings = [] }: JobOutcome,
): Job {
  return {
    ...job,
    state: 'DONE',
    progress: 1,
    version,
    added,
    replaced,
    unchanged,
    deleted,
    warnings: [...job.warnings, ...warnings],
  };
}
