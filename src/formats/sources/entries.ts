import { createReadStream } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { fileError } from '../../corpus/errors.ts';
import { compareText } from '../../corpus/text.ts';
import { type Entry, fileBytes, type Origin, unreadable } from './bytes.ts';
import type { Spool } from './spool.ts';

/** What systems and editors leave in folders. */
const CLUTTER = /^(?:\.(?!\.?$)|~\$|__MACOSX$|Thumbs\.db$|desktop\.ini$)|~$/i;
/** Any text splits into baskets, so what describes the data has to be told by its name. */
const NOTES =
  /^(?:read[ _-]?me(?:[ _.-].*)?|(?:licen[cs]e|copying|notice|changelog|citation|notes|md5sums|sha\d+sums)(?:\.txt)?|_SUCCESS|_(?:common_)?metadata|_(?:started|committed)_\d+)$|\.(?:md|rst|cff|pdf|docx?|rtf|pptx?|html?|png|jpe?g|gif|svg|md5|sha\d+|crc|py|r|ipynb|sh|sql|log)$/i;

/** Whether a folder's or zip's file is left out. Notes are listed in `skipped`, so that the user hears of them. */
export function isLeftOut(parts: readonly string[], path: string, skipped: Set<string>): boolean {
  if (parts.some((part) => CLUTTER.test(part))) return true;
  const isNote = NOTES.test(withoutGz(parts[parts.length - 1]));
  if (isNote) skipped.add(path);
  return isNote;
}

export function withoutGz(name: string): string {
  return name.replace(/\.gz$/i, '');
}

function originOf(path: string): Origin {
  return { path, folder: dirname(resolve(path)), name: withoutGz(basename(path)) };
}

export async function fileEntry(path: string): Promise<Entry> {
  const info = await stat(path).catch((error) => Promise.reject(unreadable({ file: path }, error)));
  if (!info.isFile()) throw fileError({ file: path }, 'this is not a regular file.');
  return { ...originOf(path), bytes: fileBytes(path, info.size) };
}

async function* inFolder(folder: string, skipped: Set<string>, seen: Set<string>): AsyncIterable<Entry> {
  // A link may lead back to a folder above it.
  const real = await realpath(folder);
  if (seen.has(real)) return;
  seen.add(real);
  for (const name of (await readdir(folder)).filter((found) => !CLUTTER.test(found)).sort(compareText)) {
    const path = join(folder, name);
    const info = await stat(path).catch((error) => Promise.reject(unreadable({ file: path }, error)));
    if (info.isDirectory()) yield* inFolder(path, skipped, seen);
    else if (info.isFile() && !isLeftOut([name], path, skipped))
      yield { ...originOf(path), bytes: fileBytes(path, info.size) };
  }
}

/** What a path on the command line stands for: a file, a pipe, a folder's files, or with `-` standard input. */
export async function entriesAt(path: string, spool: Spool, skipped: Set<string>): Promise<Entry[]> {
  try {
    if (path === '-') {
      const name = 'standard input';
      if (process.stdin.isTTY) throw fileError({ file: name }, 'nothing is piped in.');
      return [{ path: name, folder: name, name, bytes: await spool.add(process.stdin) }];
    }
    const info = await stat(path);
    if (info.isFile()) return [{ ...originOf(path), bytes: fileBytes(path, info.size) }];
    if (info.isFIFO()) return [{ ...originOf(path), bytes: await spool.add(createReadStream(path)) }];
    if (!info.isDirectory()) throw fileError({ file: path }, 'this is not a regular file. Save it to one first.');
    const entries: Entry[] = [];
    for await (const entry of inFolder(path, skipped, new Set())) entries.push(entry);
    if (entries.length === 0) throw fileError({ file: path }, 'this folder holds no files of data.');
    return entries;
  } catch (error) {
    throw unreadable({ file: path }, error);
  }
}
