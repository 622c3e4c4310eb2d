import type { Response } from 'express';

/** Ends a request that never reached GraphQL, in the form that a GraphQL client expects. */
export function refuse(response: Response, status: number, code: string, message: string): void {
  response.status(status).json({ errors: [{ message, extensions: { code } }] });
}
