import { createHash, timingSafeEqual } from 'node:crypto';
import { BlockList, isIP } from 'node:net';
import type { RequestHandler } from 'express';
import { refuse } from './refuse.ts';

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

export function isLoopback(host: string): boolean {
  const address = host.replace(/^\[(.*)\]$/, '$1');
  if (address === '127.0.0.1' || address.toLowerCase() === 'localhost') return true;
  return isIP(address) !== 0 && LOOPBACK.check(address, isIP(address) === 6 ? 'ipv6' : 'ipv4');
}

/** Keeps out other web pages. The Host check stops one that points its own name at this machine; a token does too. */
export function sameSiteOnly({ checkHost }: { checkHost: boolean }): RequestHandler {
  return ({ headers: { host = '', origin } }, response, next) => {
    if (checkHost && !isLoopback(host.replace(/:\d+$/, ''))) {
      return refuse(
        response,
        403,
        'FORBIDDEN',
        'Without THROUGHLINE_TOKEN this server answers only as localhost or a loopback address.',
      );
    }
    if (origin !== undefined && origin !== `http://${host}` && origin !== `https://${host}`) {
      return refuse(response, 403, 'FORBIDDEN', 'This server does not answer pages from other origins.');
    }
    next();
  };
}

// Digests have one length, which the constant-time comparison needs.
function digest(secret: string): Buffer {
  return createHash('sha256').update(secret).digest();
}

export function requireToken(token: string): RequestHandler {
  const expected = digest(token);
  return (request, response, next) => {
    const given = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (given !== undefined && timingSafeEqual(digest(given), expected)) return next();
    response.setHeader('WWW-Authenticate', 'Bearer');
    refuse(response, 401, 'UNAUTHENTICATED', 'Send the token in a header: "Authorization: Bearer TOKEN".');
  };
}
