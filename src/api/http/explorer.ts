import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import express, { type NextFunction, type Request, type Response } from 'express';
import { packageFile } from '../../corpus/package-file.ts';

interface BuiltFile {
  plain: Buffer;
  gzipped: Buffer;
}

const PAGE_POLICY =
  "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data:; " +
  "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const PAGES = [
  { path: '/', file: 'index.html', policy: `${PAGE_POLICY}; style-src 'self'` },
  // GraphiQL's editor writes style elements, carries its fonts inline and checks queries in workers.
  {
    path: '/graphiql',
    file: 'graphiql.html',
    policy: `${PAGE_POLICY}; style-src 'self' 'unsafe-inline'; font-src 'self' data:; worker-src 'self'`,
  },
];

/** No slash and no leading dot, so that a name cannot leave the folder. */
const ASSET_NAME = /^\w[\w.-]{0,99}$/;

async function readBuilt(name: string): Promise<BuiltFile> {
  const plain = await readFile(packageFile(`dist/explorer/${name}`));
  return { plain, gzipped: await promisify(gzip)(plain) };
}

/** The explorer's pages and assets. They hold no data, so they need no token: the page asks for it. */
export function explorerRoutes(): express.Router {
  const kept = new Map<string, BuiltFile>();

  async function send(name: string, headers: object, request: Request, response: Response, next: NextFunction) {
    let file = kept.get(name);
    try {
      file ??= await readBuilt(name);
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === 'ENOENT' ? next() : next(error);
    }
    kept.set(name, file);
    response.set(headers).vary('Accept-Encoding').type(extname(name));
    if (request.acceptsEncodings('gzip')) response.set('Content-Encoding', 'gzip').send(file.gzipped);
    else response.send(file.plain);
  }

  // Strict, since the pages' relative addresses would break after a trailing slash.
  const router = express.Router({ strict: true });
  for (const { path, file, policy } of PAGES) {
    const headers = {
      'Content-Security-Policy': policy,
      'Cache-Control': 'no-cache',
      'Referrer-Policy': 'no-referrer',
    };
    router.get(path, (request, response, next) => send(file, headers, request, response, next));
  }
  router.get('/assets/:name', (request, response, next) => {
    if (!ASSET_NAME.test(request.params.name)) return next();
    // An asset's name holds the hash of its content.
    const headers = { 'Cache-Control': 'public, max-age=31536000, immutable' };
    return send(`assets/${request.params.name}`, headers, request, response, next);
  });
  return router;
}
