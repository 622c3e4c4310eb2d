import { constants } from 'node:os';
import { UserError } from '../../corpus/errors.ts';

const { ENOSPC, EDQUOT, EFBIG, EIO } = constants.errno;
const NO_ROOM = 'the disk is full, or a quota or a limit on the size of files has been reached';
const REMEDY = 'Nothing was changed. Make room, and run it again.';

/** lmdb's own errors carry a number. Any other passes through. */
export function writeFault(error: unknown, store: string): unknown {
  const { code, message } = error as { code?: unknown; message: string };
  if (typeof code !== 'number') return error;
  const refusal = (cause: string): UserError =>
    new UserError('STORE_UNAVAILABLE', `Cannot write to ${store}: ${cause}`);
  if ([ENOSPC, EDQUOT, EFBIG].includes(code)) return refusal(`${NO_ROOM}. ${REMEDY}`);
  // lmdb reports a write that fitted only in part as an I/O error.
  return refusal(code === EIO ? `${NO_ROOM}, or else the disk is failing. ${REMEDY}` : `${message}.`);
}
