import { Refusal } from '../api/refusal.ts';
import { request } from '../api/request.ts';
import { uploadFile } from '../api/upload.ts';
import cancelJobMutation from '../queries/cancel-job.graphql';
import jobQuery from '../queries/job.graphql';

export interface Batch {
  corpus: string;
  /** What to call it in messages. */
  name: string;
  file: File;
  flags: string;
}

export interface Progress {
  step: string;
  /** From 0 to 1, where it is known. */
  share?: number;
}

export interface Outcome {
  added: number;
  replaced: number;
  unchanged: number;
  warnings: string[];
}

async function follow(
  id: string,
  name: string,
  signal: AbortSignal,
  report: (progress: Progress) => void,
): Promise<Outcome> {
  report({ step: `Loading ${name}` });
  for (;;) {
    if (signal.aborted) await request(cancelJobMutation, { id });
    // Stopping cuts the wait short. The job is then followed to its end, since it may be done before it is cancelled.
    const cutShort = signal.aborted ? undefined : signal;
    const reply = await request(jobQuery, { id }, cutShort).catch((error) =>
      cutShort?.aborted ? undefined : Promise.reject(error),
    );
    if (!reply) continue;
    const { job } = reply;
    if (job?.state === 'DONE') return job;
    if (job?.state !== 'QUEUED' && job?.state !== 'RUNNING')
      throw new Refusal('FAILED', job?.error ?? `Nothing of ${name} was stored.`);
    report({
      step: job.state === 'QUEUED' ? 'Waiting for other jobs' : `Loading ${name}`,
      share: job.progress ?? undefined,
    });
  }
}

/** One job, which stores all of the batch or nothing. */
export async function loadFiles(
  { name, ...upload }: Batch,
  signal: AbortSignal,
  report: (progress: Progress) => void,
): Promise<Outcome> {
  try {
    const id = await uploadFile({ ...upload, signal, onSent: (share) => report({ step: `Sending ${name}`, share }) });
    return await follow(id, name, signal, report);
  } catch (error) {
    throw error instanceof Refusal && !signal.aborted ? error : new Refusal('STOPPED', `Loading ${name} was stopped.`);
  }
}
