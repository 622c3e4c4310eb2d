import type { Response } from 'express';

/** What the handlers of one request tell each other. */
export interface Exchange {
  /** A job changed what the query was reading. */
  isOvertaken?: boolean;
  isReadOnly?: boolean;
  /** The errors in its reply. */
  errors?: readonly { message: string; extensions?: { code?: unknown } }[];
}

export function exchangeOf(response: Response): Exchange {
  return response.locals;
}
