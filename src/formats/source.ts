import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { pipeline, type Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { badInput, fileError } from '../corpus/errors.ts';
import { quote } from '../corpus/text.ts';
import { isEncoding, Utf8Check } from './decoding.ts';

/** A text file that has been read through once, and so is known to be whole. */
export interface Source {
  /** As the user gave it, for messages. */
  path: string;
  /** Its folder as an absolute path, and its name without `.gz`. */
  folder: string;
  name: string;
  /** Of the content, so the same for a file and its gzipped copy. */
  digest: string;
  bytes: number;
  encoding: string;
  /** Can be called many times. `onBytes` hears of each piece that is read. */
  text(onBytes?: (count: number) => void, pieceBytes?: number): AsyncIterable<string>;
}

const CHUNK = 256 * 1024;
const GZIP = Buffer.of(0x1f, 0x8b);
const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file.',
  EACCES: 'you may not read this file.',
  Z_BUF_ERROR: 'the gzip data is cut off here. Fetch or copy the file again.',
  Z_DATA_ERROR: 'the gzip data is damaged. Fetch or copy the file again.',
};

async function bytesOf(path: string): Promise<() => Readable> {
  const info = await stat(path);
  if (!info.isFile())
    throw new Error(
      info.isDirectory()
        ? 'this is a folder. Name the files in it.'
        : 'this is not a regular file. Save it to one first.',
    );
  const gzipped = GZIP.equals(await buffer(createReadStream(path, { end: 1 })));
  // The end is fixed, so that every pass over a file that is still growing sees the same content.
  const raw = (): Readable => createReadStream(path, { highWaterMark: CHUNK, end: Math.max(0, info.size - 1) });
  return gzipped ? () => pipeline(raw(), createGunzip({ chunkSize: CHUNK }), () => {}) : raw;
}

/** Where the data of a gzip file that is cut off ends. */
async function lastLine(path: string): Promise<number> {
  let line = 1;
  try {
    for await (const chunk of (await bytesOf(path))() as AsyncIterable<Buffer>)
      for (let end = chunk.indexOf(10); end >= 0; end = chunk.indexOf(10, end + 1)) line++;
  } catch {}
  return line;
}

/** Bytes that a job may keep from its first pass, which spares small files a second unzipping. */
export interface Allowance {
  bytes: number;
}

export async function openSource(
  path: string,
  givenEncoding?: string,
  allowance: Allowance = { bytes: 0 },
): Promise<Source> {
  if (givenEncoding !== undefined && !isEncoding(givenEncoding)) {
    throw badInput(`--encoding ${quote(givenEncoding)} is not an encoding such as utf-8 or shift_jis.`);
  }
  const hash = createHash('sha256');
  const utf8 = new Utf8Check();
  let kept: Buffer[] | undefined = [];
  let marked: string | null = null;
  let bytes = 0;
  try {
    const open = await bytesOf(path);
    for await (const chunk of open() as AsyncIterable<Buffer>) {
      if (bytes === 0) marked = getBOMEncoding(chunk);
      hash.update(chunk);
      utf8.push(chunk);
      bytes += chunk.length;
      allowance.bytes -= chunk.length;
      if (allowance.bytes < 0) kept = undefined;
      kept?.push(chunk);
    }
    const encoding = marked ?? givenEncoding ?? (utf8.finish() ? 'utf-8' : 'windows-1252');
    return {
      path,
      folder: dirname(resolve(path)),
      name: basename(path).replace(/\.gz$/i, ''),
      digest: hash.digest('hex').slice(0, 16),
      bytes,
      encoding,
      async *text(onBytes, pieceBytes = CHUNK): AsyncIterable<string> {
        const decoder = new TextDecoder(encoding);
        for await (const chunk of kept ?? (open() as AsyncIterable<Buffer>)) {
          onBytes?.(chunk.length);
          for (let at = 0; at < chunk.length; at += pieceBytes)
            yield decoder.decode(chunk.subarray(at, at + pieceBytes), { stream: true });
        }
        yield decoder.decode();
      },
    };
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw fileError(
      { file: path, line: code === 'Z_BUF_ERROR' ? await lastLine(path) : undefined },
      CAUSES[code] ?? message,
    );
  }
}
