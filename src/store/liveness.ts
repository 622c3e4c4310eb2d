import { hostname } from 'node:os';

/** A process's claim on something, which runs out unless it is renewed. */
export interface Claim {
  host?: string;
  pid?: number;
  until?: number;
}

const CLAIM_MS = 30_000;

export function ownClaim(now: number): Required<Claim> {
  return { host: hostname(), pid: process.pid, until: now + CLAIM_MS };
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** A dead process on this machine is not waited for. */
export function hasLapsed({ host, pid = 0, until = 0 }: Claim, now: number): boolean {
  return until < now || (host === hostname() && !isRunning(pid));
}
