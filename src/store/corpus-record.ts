import { randomUUID } from 'node:crypto';
import { UserError } from '../corpus/errors.ts';
import { quote } from '../corpus/text.ts';
import { FORMAT_VERSION } from './format.ts';
import type { Head } from './store.ts';

/** The one small record whose change commits a job. Its fields are flat so that it can be a Neo4j node. */
export interface CorpusRecord {
  name: string;
  format: number;
  uid: string;
  version: number;
  /** Revisions that only earlier versions need may be gone. */
  oldestVersion: number;
  edgesVersion?: number;
  jobId?: string;
  /** A version and the time it was committed. Once that is long enough ago, nobody reads an earlier one. */
  markedVersion: number;
  markedAt: number;
  committedAt?: number;
  /** The version before which nothing is left to purge. */
  tidyVersion?: number;
  leaseId?: string;
  leaseHost?: string;
  leasePid?: number;
  leaseUntil?: number;
}

export function emptyRecord(name: string): CorpusRecord {
  return {
    name,
    format: FORMAT_VERSION,
    uid: randomUUID(),
    version: 0,
    oldestVersion: 0,
    markedVersion: 0,
    markedAt: 0,
  };
}

export function headOf({ name, uid, version, tidyVersion = 1 }: CorpusRecord): Head {
  return { corpus: name, uid, version, hasLeftovers: tidyVersion < version };
}

export function checkReadable(record: CorpusRecord | undefined, at: Head): void {
  if (record?.uid === at.uid && record.oldestVersion <= at.version) return;
  throw new UserError('CONFLICT', `Version ${at.version} of ${quote(at.corpus)} is no longer stored. Ask again.`);
}
