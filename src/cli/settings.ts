import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import * as z from 'zod/mini';
import { badInput } from '../corpus/errors.ts';
import { LIMITS, type Limits } from '../corpus/limits.ts';
import type { EutilsSettings } from '../ingest/pubmed/eutils.ts';
import type { Neo4jSettings } from '../store/neo4j/connection.ts';

export interface Settings {
  dataFolder: string;
  neo4j?: Neo4jSettings;
  token?: string;
  ncbi: EutilsSettings;
  limits: Limits;
}

const WHOLE_NUMBER = 'must be a whole number above 0';
const limit = z.pipe(z.coerce.number(WHOLE_NUMBER), z.int(WHOLE_NUMBER).check(z.positive(WHOLE_NUMBER)));
const token = z.string().check(z.regex(/^[!-~]+$/, 'must be printable ASCII with no spaces'));
const httpUrl = z.url({ protocol: /^https?$/, error: 'must be an http or https address' });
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

/** A blank variable counts as not set. Messages never repeat a value, which may be a secret. */
export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const read = <T>(name: string, type: z.ZodMiniType<T>): T | undefined => {
    if (!env[name]) return undefined;
    const result = type.safeParse(env[name]);
    if (!result.success) throw badInput(`${name} ${result.error.issues[0].message}.`);
    return result.data;
  };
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
    limits: Object.fromEntries(limits) as Limits,
  };
}
