import type { Request, RequestHandler, Response } from 'express';

/** Knows the requests under way, so that a shutdown can wait for them. */
export class Traffic {
  isDraining = false;
  private readonly open = new Set<Response>();

  constructor(private readonly onEnd: (request: Request, response: Response, ms: number) => void) {}

  get count(): number {
    return this.open.size;
  }

  readonly track: RequestHandler = (request, response, next) => {
    const start = performance.now();
    this.open.add(response);
    response.on('close', () => {
      this.open.delete(response);
      this.onEnd(request, response, performance.now() - start);
    });
    if (this.isDraining) response.setHeader('Connection', 'close');
    next();
  };

  /** Resolves once the requests that are under way now have ended. No connection is kept for another. */
  async drain(): Promise<void> {
    this.isDraining = true;
    for (const response of this.open) if (!response.headersSent) response.setHeader('Connection', 'close');
    await Promise.all(Array.from(this.open, (response) => new Promise((ended) => response.once('close', ended))));
  }
}
