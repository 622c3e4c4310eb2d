import { randomUUID } from 'node:crypto';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Bytes } from './bytes.ts';

async function openNameless(): Promise<FileHandle> {
  const path = join(tmpdir(), `throughline-${randomUUID()}`);
  const file = await open(path, 'ax+', 0o600);
  await unlink(path);
  return file;
}

/** Keeps what can be read only once, or only slowly, in a file with no name: not even a killed job leaves it behind. */
export class Spool {
  private file?: Promise<FileHandle>;
  private size = 0;
  private turn: Promise<unknown> = Promise.resolve();

  /** Callers take turns, so that each one's bytes lie together. */
  add(chunks: AsyncIterable<Buffer> | Iterable<Buffer>): Promise<Bytes> {
    const added = this.turn.then(() => this.append(chunks));
    this.turn = added.catch(() => {});
    return added;
  }

  async close(): Promise<void> {
    await this.turn;
    await (await this.file?.catch(() => undefined))?.close();
  }

  private async append(chunks: AsyncIterable<Buffer> | Iterable<Buffer>): Promise<Bytes> {
    this.file ??= openNameless();
    const file = await this.file;
    const offset = this.size;
    for await (const chunk of chunks) {
      await file.appendFile(chunk);
      this.size += chunk.length;
    }
    return {
      size: this.size - offset,
      slice: async (start, end) =>
        (await file.read(Buffer.allocUnsafe(end - start), 0, end - start, offset + start)).buffer,
    };
  }
}
