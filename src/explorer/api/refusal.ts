export interface Reply {
  errors?: { message: string; extensions?: { code?: string; proposals?: string[] } }[];
}

/** An error whose message is meant for the reader. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
    /** Query strings with which an upload would work. */
    readonly proposals: readonly string[] = [],
  ) {
    super(message);
  }
}

export function unreachable(): Refusal {
  return new Refusal('UNREACHABLE', 'The server does not answer. Check that it is still running.');
}

/** The body of a reply, unless it holds an error. */
export function accepted<Body>(status: number, body: (Body & Reply) | null): Body {
  const [error] = body?.errors ?? [];
  if (error) throw new Refusal(error.extensions?.code ?? 'REFUSED', error.message, error.extensions?.proposals);
  if (!body || status >= 400) throw new Refusal('UNREACHABLE', `The server's reply (status ${status}) cannot be read.`);
  return body;
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Refusal && codes.includes(error.code);
}
