export type ErrorCode =
  | 'BAD_USER_INPUT'
  | 'BAD_FILE'
  | 'NOT_FOUND'
  | 'AMBIGUOUS'
  | 'LIMIT_EXCEEDED'
  | 'STALE_CURSOR'
  | 'TOO_LITTLE_HISTORY'
  | 'STORE_UNAVAILABLE'
  | 'PUBMED_FAILED'
  | 'CONFLICT';

/** A fault that the user can mend. Its message is shown as it is; any other error is a bug and is masked. */
export class UserError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly suggestions?: readonly string[],
  ) {
    super(message);
  }
}

/** A read that a job overtook, and that will work if it is made again. */
export class Overtaken extends UserError {
  constructor(message: string) {
    super('CONFLICT', message);
  }
}

export function badInput(message: string): UserError {
  return new UserError('BAD_USER_INPUT', message);
}

export interface Place {
  file: string;
  line?: number;
}

export function fileError({ file, line }: Place, cause: string, code: ErrorCode = 'BAD_FILE'): UserError {
  return new UserError(code, `${file}${line ? `, line ${line}` : ''}: ${cause}`);
}
