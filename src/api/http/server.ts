import { once } from 'node:events';
import { type AddressInfo, isIPv6 } from 'node:net';
import { expressMiddleware } from '@as-integrations/express5';
import express, { type ErrorRequestHandler, type RequestHandler, type Response } from 'express';
import { badInput } from '../../corpus/errors.ts';
import { type Limits, limitExceeded } from '../../corpus/limits.ts';
import type { Engine } from '../../engine/engine.ts';
import { Context } from '../context.ts';
import type { BugReport } from '../format-error.ts';
import { Jobs } from '../jobs.ts';
import { localWriting, type Writing } from '../writing.ts';
import { isLoopback, requireToken, sameSiteOnly } from './access.ts';
import { createApollo } from './apollo.ts';
import { explorerRoutes } from './explorer.ts';
import { refuse } from './refuse.ts';
import { type FlagReader, uploadRoute } from './upload.ts';

export interface ServerOptions {
  host: string;
  port: number;
  token?: string;
  report: BugReport;
  /** By default, jobs run on the serving thread. */
  writing?: Writing;
  readFlags: FlagReader;
}

export interface RunningServer {
  /** Of the GraphQL endpoint. */
  url: string;
  close(): Promise<void>;
}

const DRAIN_MS = 5000;
const HOUSEKEEPING_MS = 10_000;

const securityHeaders: RequestHandler = (_request, response, next) => {
  response.setHeader('Content-Security-Policy', "default-src 'none'; frame-ancestors 'none'");
  response.setHeader('X-Content-Type-Options', 'nosniff');
  response.setHeader('Cache-Control', 'no-store');
  next();
};

function bodyErrors(limits: Limits, report: BugReport): ErrorRequestHandler {
  return (error: { status?: number; length?: number }, _request, response, _next) => {
    if (error.status === 413) {
      const { code, message } = limitExceeded(limits, 'requestBytes', {
        subject: 'This request',
        need: error.length,
        remedy: 'Send less',
      });
      return refuse(response, 413, code, message);
    }
    if (error.status && error.status < 500)
      return refuse(response, error.status, 'BAD_REQUEST', 'The body must be a JSON object in UTF-8.');
    report(error);
    refuse(response, 500, 'INTERNAL_SERVER_ERROR', 'Internal error.');
  };
}

function contextFor(engine: Engine, jobs: Jobs, response: Response): Context {
  const context = new Context(engine, jobs);
  response.once('close', () => context.failures.end());
  return context;
}

export async function startServer(
  engine: Engine,
  { host, port, token, report, readFlags, writing = localWriting(engine.store, engine.limits, report) }: ServerOptions,
): Promise<RunningServer> {
  if (!token && !isLoopback(host)) {
    throw badInput(
      `Other machines could reach ${host}. Set THROUGHLINE_TOKEN to a long secret first, or leave out --host.`,
    );
  }
  const apollo = createApollo(engine.limits, report);
  await apollo.start();
  const jobs = new Jobs(engine, writing, report);

  const app = express().disable('x-powered-by').disable('etag');
  app.use(securityHeaders, sameSiteOnly({ checkHost: !token }));
  app.get('/health', (_request, response) => void response.json({ status: 'ok' }));
  app.use(explorerRoutes());
  if (token) app.use(requireToken(token));
  app.all(
    '/graphql',
    express.json({ limit: engine.limits.requestBytes }),
    expressMiddleware(apollo, { context: async ({ res }) => contextFor(engine, jobs, res) }),
  );
  app.all('/corpora/:name/files', uploadRoute(jobs, engine.limits, readFlags));
  app.use((_request, response) =>
    refuse(response, 404, 'NOT_FOUND', 'Throughline answers GraphQL queries at /graphql.'),
  );
  app.use(bodyErrors(engine.limits, report));

  const server = app.listen(port, host);
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'the port is in use' : error.message;
    throw badInput(`Cannot listen on ${host}:${port}: ${cause}. Choose another --port or --host.`);
  });
  const keepHouse = (): Promise<void> => jobs.keepHouse();
  const housekeeping = setInterval(keepHouse, HOUSEKEEPING_MS).unref();
  void keepHouse();
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}/graphql`,
    async close(): Promise<void> {
      clearInterval(housekeeping);
      const closed = once(server.close(), 'close');
      await jobs.close();
      const cutOff = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await closed;
      clearTimeout(cutOff);
      await apollo.stop();
    },
  };
}
