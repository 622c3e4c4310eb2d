import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { isatty } from 'node:tty';
import * as z from 'zod/mini';
import { badInput } from '../corpus/errors.ts';
import { LIMITS, type Limits } from '../corpus/limits.ts';
import { nearNames } from '../corpus/suggest.ts';
import { fold } from '../corpus/text.ts';
import type { EutilsSettings } from '../ingest/pubmed/eutils.ts';
import type { Neo4jSettings } from '../store/neo4j/connection.ts';

const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

export interface Settings {
  dataFolder: string;
  neo4j?: Neo4jSettings;
  token?: string;
  readToken?: string;
  allowedOrigins: string[];
  logLevel: (typeof LOG_LEVELS)[number];
  drainSeconds: number;
  ncbi: EutilsSettings;
  limits: Limits;
}

const WHOLE_NUMBER = 'must be a whole number above 0';
const limit = z.pipe(z.coerce.number(WHOLE_NUMBER), z.int(WHOLE_NUMBER).check(z.positive(WHOLE_NUMBER)));
const token = z.string().check(z.regex(/^[!-~]+$/, 'must be printable ASCII with no spaces'));
const httpUrl = z.url({ protocol: /^https?$/, error: 'must be an http or https address' });
const logLevel = z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}`);
const drainSeconds = limit.check(z.maximum(86_400, 'must be at most 86400'));
const ORIGINS = 'must be origins such as https://app.example.org, with commas between them and no path or wildcard';
const origin = z.pipe(
  z.url({ protocol: /^https?$/, error: ORIGINS }).check(z.regex(/^\w+:\/\/[^/*@?#\s]+\/?$/, ORIGINS)),
  // As a browser writes it: in lower case, and without a default port.
  z.transform((url) => new URL(url).origin),
);
const origins = z.pipe(
  z.transform((list: string) => list.split(/[\s,]+/).filter(Boolean)),
  z.array(origin),
);
const boltUri = z
  .url({
    protocol: /^(bolt|neo4j)(\+ss?c?)?$/,
    hostname: /./,
    error: 'must be an address such as bolt://localhost:7687',
    abort: true,
  })
  .check(
    z.refine((uri) => !uri.includes('@'), 'must not hold a user or password: set NEO4J_USERNAME and NEO4J_PASSWORD'),
  );

const PREFIX = 'THROUGHLINE_';
// REAL_DATA is read by the tests and benchmarks.
const KNOWN = [
  ...['DATA', 'TOKEN', 'READ_TOKEN', 'ALLOWED_ORIGINS', 'LOG_LEVEL', 'DRAIN_SECONDS', 'REAL_DATA'],
  ...Object.values(LIMITS).map(({ setting }) => setting.slice(PREFIX.length)),
];
/** Kubernetes sets these for a service that is named after the program. */
const SERVICE_LINK = /^THROUGHLINE_(SERVICE_(HOST|PORT)|PORT_\d)/;

/** A warning for each variable that looks like a setting and is none. */
export function unknownSettings(env: NodeJS.ProcessEnv): string[] {
  return Object.keys(env).flatMap((name) => {
    const rest = name.slice(PREFIX.length);
    if (!name.startsWith(PREFIX) || KNOWN.includes(rest) || SERVICE_LINK.test(name)) return [];
    const meant = KNOWN.find((known) => known === `MAX_${rest}`) ?? KNOWN[nearNames(rest, KNOWN.map(fold))[0]];
    return `${name} is not a setting, and is ignored.${meant ? ` Did you mean ${PREFIX}${meant}?` : ''}`;
  });
}

/** A blank variable counts as not set. Messages never repeat a value, which may be a secret. */
export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const read = <T>(name: string, type: z.ZodMiniType<T>): T | undefined => {
    if (!env[name]) return undefined;
    const result = type.safeParse(env[name]);
    if (!result.success) throw badInput(`${name} ${result.error.issues[0].message}.`);
    return result.data;
  };
  if (env.THROUGHLINE_TOKEN && env.THROUGHLINE_TOKEN === env.THROUGHLINE_READ_TOKEN)
    throw badInput('THROUGHLINE_READ_TOKEN must differ from THROUGHLINE_TOKEN, or whoever reads could also write.');
  const uri = read('NEO4J_URI', boltUri);
  const limits = Object.entries(LIMITS).map(([name, { setting, initial }]) => [name, read(setting, limit) ?? initial]);
  return {
    dataFolder: resolve(env.THROUGHLINE_DATA || join(homedir(), '.throughline')),
    neo4j: uri
      ? {
          uri,
          username: env.NEO4J_USERNAME || 'neo4j',
          password: env.NEO4J_PASSWORD || undefined,
          database: env.NEO4J_DATABASE || 'neo4j',
        }
      : undefined,
    ncbi: {
      url: read('NCBI_EUTILS_URL', httpUrl) ?? 'https://eutils.ncbi.nlm.nih.gov/entrez/eutils',
      apiKey: env.NCBI_API_KEY || undefined,
      email: env.NCBI_EMAIL || undefined,
    },
    token: read('THROUGHLINE_TOKEN', token),
    readToken: read('THROUGHLINE_READ_TOKEN', token),
    allowedOrigins: read('THROUGHLINE_ALLOWED_ORIGINS', origins) ?? [],
    // A line for every job would flood a terminal.
    logLevel: read('THROUGHLINE_LOG_LEVEL', logLevel) ?? (isatty(2) ? 'warn' : 'info'),
    drainSeconds: read('THROUGHLINE_DRAIN_SECONDS', drainSeconds) ?? 120,
    limits: Object.fromEntries(limits) as Limits,
  };
}
