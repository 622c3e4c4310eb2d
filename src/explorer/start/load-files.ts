import { Refusal } from '../api/refusal.ts';
import { request } from '../api/request.ts';
import { uploadFile } from '../api/upload.ts';
import cancelJobMutation from '../queries/cancel-job.graphql';
import jobQuery from '../queries/job.graphql';
import { counted } from '../ui/format.ts';

export interface Batch {
  corpus: string;
  files: readonly File[];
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

/** One job for each file, in order. A failure stops the rest, and says what has been stored by then. */
export async function loadFiles(
  { corpus, files, flags }: Batch,
  signal: AbortSignal,
  report: (progress: Progress) => void,
): Promise<Outcome> {
  const total: Outcome = { added: 0, replaced: 0, unchanged: 0, warnings: [] };
  for (const [done, file] of files.entries()) {
    const name = files.length > 1 ? `${file.name} (${done + 1} of ${files.length})` : file.name;
    try {
      const id = await uploadFile({
        corpus,
        file,
        flags,
        signal,
        onSent: (share) => report({ step: `Sending ${name}`, share }),
      });
      const outcome = await follow(id, name, signal, report);
      for (const count of ['added', 'replaced', 'unchanged'] as const) total[count] += outcome[count];
      total.warnings.push(...outcome.warnings);
    } catch (error) {
      const refusal =
        error instanceof Refusal && !signal.aborted ? error : new Refusal('STOPPED', `Loading ${name} was stopped.`);
      if (done > 0) refusal.message += ` Stored before it: ${counted(done, 'file')}.`;
      throw refusal;
    }
  }
  return total;
}
