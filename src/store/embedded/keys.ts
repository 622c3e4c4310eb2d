import type { Change, ChangedKey } from '../store.ts';

// Keys are raw bytes, since lmdb's own encoding of lists gives a NUL in users' text a meaning.
// A corpus's name holds no control character, so the byte after it always ends it.
const TAGS = { unit: '\u0001', fact: '\u0002' } as const;
const LOG_TAG = '\u0003';

export interface KeyRange {
  start: Buffer;
  end: Buffer;
}

/** A revision list's key within its corpus. */
export function localKey(kind: Change['kind'], key: string): string {
  return TAGS[kind] + key;
}

export function changedKey(local: string): ChangedKey {
  return { kind: local[0] === TAGS.unit ? 'unit' : 'fact', key: local.slice(1) };
}

export function revisionsKey(corpus: string, local: string): Buffer {
  return Buffer.from(corpus + local);
}

function prefixRange(prefix: string): KeyRange {
  const start = Buffer.from(prefix);
  // UTF-8 never holds the byte 255.
  return { start, end: Buffer.concat([start, Buffer.of(255)]) };
}

export function kindRange(corpus: string, kind: Change['kind']): KeyRange {
  return prefixRange(corpus + TAGS[kind]);
}

export function corpusRange(corpus: string): KeyRange {
  return { start: Buffer.from(corpus + TAGS.unit), end: prefixRange(corpus + LOG_TAG).end };
}

/** The log lists the keys that each version wrote, one entry for each batch. */
export function logKey(corpus: string, version: number, batch = ''): Buffer {
  return Buffer.from(corpus + LOG_TAG + String(version).padStart(12, '0') + batch);
}

/** The log of the versions from `first` to `last`, or to the newest. */
export function logRange(corpus: string, first: number, last?: number): KeyRange {
  return { start: logKey(corpus, first), end: last === undefined ? corpusRange(corpus).end : logKey(corpus, last + 1) };
}
