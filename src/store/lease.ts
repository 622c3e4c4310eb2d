import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../corpus/errors.ts';
import { quote } from '../corpus/text.ts';
import type { Backend, Lease } from './backend.ts';
import { type CorpusRecord, emptyRecord } from './corpus-record.ts';

const LEASE_MS = 30_000;
const RENEW_MS = 5000;
const RETRY_MS = 100;

export function leaseLost({ corpus }: Lease): UserError {
  return new UserError(
    'CONFLICT',
    `Another writer took over ${quote(corpus)} while this one was stalled. Run it again.`,
  );
}

export function heldRecord(record: CorpusRecord | undefined, lease: Lease): CorpusRecord {
  if (record?.leaseId !== lease.id) throw leaseLost(lease);
  return record;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

// Taking a lease too early is safe, since its holder's next write fails. So a dead process is not waited for.
function isFree({ leaseUntil = 0, leaseHost, leasePid = 0 }: CorpusRecord, now: number): boolean {
  return leaseUntil < now || (leaseHost === hostname() && !isRunning(leasePid));
}

async function acquire(backend: Backend, lease: Lease, onWait: () => void): Promise<CorpusRecord> {
  const holder = { leaseId: lease.id, leaseHost: hostname(), leasePid: process.pid };
  for (let attempt = 0; ; attempt++) {
    const record = await backend.updateRecord(lease.corpus, (found = emptyRecord(lease.corpus), now) =>
      isFree(found, now) ? { ...found, ...holder, leaseUntil: now + LEASE_MS } : found,
    );
    if (record?.leaseId === lease.id) return record;
    if (attempt === 0) onWait();
    await sleep(RETRY_MS);
  }
}

/** Waits for its turn, clears what a dead writer left, and runs `work` as the corpus's only writer. */
export async function withLease<T>(
  backend: Backend,
  { corpus, onWait }: { corpus: string; onWait: () => void },
  work: (lease: Lease, record: CorpusRecord) => Promise<T>,
): Promise<T> {
  const lease = { corpus, id: randomUUID() };
  const record = await acquire(backend, lease, onWait);
  const renew = (): Promise<unknown> =>
    backend.updateRecord(corpus, (found, now) => ({ ...heldRecord(found, lease), leaseUntil: now + LEASE_MS }));
  // A renewal that fails needs no report: the next write meets the same fault.
  const renewal = setInterval(() => renew().catch(() => {}), RENEW_MS);
  try {
    await backend.discardAfter(lease, record.version);
    return await work(lease, record);
  } finally {
    clearInterval(renewal);
    // If the store is out of reach, the next writer does this cleaning.
    await release(backend, lease).catch(() => {});
  }
}

async function release(backend: Backend, lease: Lease): Promise<void> {
  const { version } = heldRecord(await backend.record(lease.corpus), lease);
  await backend.discardAfter(lease, version).finally(() =>
    backend.updateRecord(lease.corpus, (found) => {
      const { leaseId, leaseHost, leasePid, leaseUntil, ...released } = heldRecord(found, lease);
      return released.version > 0 ? released : undefined;
    }),
  );
}
