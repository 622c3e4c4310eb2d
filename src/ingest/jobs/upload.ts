import { randomUUID } from 'node:crypto';
import { badInput } from '../../corpus/errors.ts';
import { type Limits, limitExceeded } from '../../corpus/limits.ts';
import { unreadable } from '../../formats/sources/bytes.ts';
import { withoutGz } from '../../formats/sources/entries.ts';
import { Inputs } from '../../formats/sources/inputs.ts';
import { descriptorBytes, Spool } from '../../formats/sources/spool.ts';
import type { IngestFlags, IngestOptions } from '../file-job.ts';

/** A file that a client has sent, as any thread of this process can read it. */
export interface Upload {
  /** Only for messages and the corpus's list of files. It is never opened. */
  name: string;
  descriptor: number;
  size: number;
  flags: IngestFlags;
}

const LONGEST_NAME = 200;

export function checkUploadSize(limits: Limits, size: number, isWhole: boolean): void {
  if (size <= limits.uploadBytes) return;
  const need = isWhole ? size : undefined;
  throw limitExceeded(limits, 'uploadBytes', { subject: 'This file', need, remedy: 'Gzip it, send it in parts' });
}

/** Keeps the bytes in a file with no name, until `release` is called or the process ends. */
export async function receive(
  chunks: AsyncIterable<Buffer>,
  { name = `upload-${randomUUID()}`, flags }: { name?: string; flags: IngestFlags },
  limits: Limits,
): Promise<{ upload: Upload; release(): Promise<void> }> {
  if (!name || name.length > LONGEST_NAME || /\p{Cc}/u.test(name))
    throw badInput(`A file's name has 1 to ${LONGEST_NAME} characters, on one line.`);
  async function* limited(): AsyncIterable<Buffer> {
    let size = 0;
    for await (const chunk of chunks) {
      size += chunk.length;
      checkUploadSize(limits, size, false);
      yield chunk;
    }
  }
  const spool = new Spool();
  try {
    const { size } = await spool.add(limited());
    return { upload: { name, flags, size, descriptor: await spool.descriptor() }, release: () => spool.close() };
  } catch (error) {
    await spool.close();
    throw unreadable({ file: name }, error);
  }
}

export function withUpload<T>(
  { name, descriptor, size, flags }: Upload,
  limits: Limits,
  work: (inputs: Inputs, options: IngestOptions) => Promise<T>,
): Promise<T> {
  const entry = { path: name, folder: 'upload', name: withoutGz(name), bytes: descriptorBytes(descriptor, 0, size) };
  return Inputs.during([entry], limits, (inputs) => work(inputs, { ...flags, limits, isUpload: true }));
}
