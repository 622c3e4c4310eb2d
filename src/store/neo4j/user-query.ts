import neo4j, { Neo4jError } from 'neo4j-driver';
import { badInput } from '../../corpus/errors.ts';
import { quote } from '../../corpus/text.ts';
import { Connection, type Neo4jSettings } from './connection.ts';

const NOT_VALUES: [is: (value: object) => boolean, what: string][] = [
  [neo4j.isNode, 'a node'],
  [neo4j.isRelationship, 'a relationship'],
  [neo4j.isPath, 'a path'],
  [(value) => value.constructor === Object, 'a map'],
];

function plain(value: unknown, column: string): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((part) => plain(part, column));
  const [, what] = NOT_VALUES.find(([is]) => is(value)) ?? [];
  if (what)
    throw badInput(`The query's column ${quote(column)} holds ${what}. Return one of its properties, as in n.name.`);
  // A time keeps the day that it shows, so the name of its zone adds nothing.
  return neo4j.isDateTime(value) ? String(value).replace(/\[.*\]$/, '') : String(value);
}

/** The faults that lie in the query, not in the server. */
function blameQuery(error: unknown): unknown {
  if (!(error instanceof Neo4jError)) return error;
  if (/AccessMode|Security\.Forbidden/.test(error.code))
    return badInput('--cypher may only read, and this query writes or is not allowed. Nothing was changed.');
  return /^Neo\.\w+\.(?:Statement|Procedure)\.|TransactionStartFailed/.test(error.code)
    ? badInput(`Neo4j refused the query: ${error.message}`)
    : error;
}

/** Streams the result of a user's own query, as text, numbers, exact integers, nulls and lists of them. */
export async function* runUserQuery(
  settings: Neo4jSettings,
  query: string,
): AsyncIterable<{ names: string[]; rows: unknown[][] }> {
  if (!query.trim()) throw badInput('--cypher needs a query.');
  const connection = new Connection(settings, { useBigInt: true });
  try {
    for await (const records of connection.readOnly(query, blameQuery)) {
      const names = records[0].keys as string[];
      yield { names, rows: records.map((record) => names.map((name) => plain(record.get(name), name))) };
    }
  } finally {
    await connection.close();
  }
}
