import { Neo4jError } from 'neo4j-driver';
import { UserError } from '../../corpus/errors.ts';

const UNREACHABLE = /ServiceUnavailable|SessionExpired|DatabaseUnavailable/;

/** Turns a driver's error into one that says what to do. Other errors pass through. */
export function explain(error: unknown, server: string): unknown {
  if (!(error instanceof Neo4jError)) return error;
  const { code, message } = error;
  const unavailable = (text: string): UserError => new UserError('STORE_UNAVAILABLE', text);
  if (/Unauthorized|AuthenticationRateLimit/.test(code)) {
    return unavailable(`${server} refused the user name or password. Check NEO4J_USERNAME and NEO4J_PASSWORD.`);
  }
  if (code.endsWith('DatabaseNotFound')) return unavailable(`${server} has no such database. Check NEO4J_DATABASE.`);
  if (UNREACHABLE.test(code) || /acquisition timed out|Server responded HTTP/i.test(message)) {
    return unavailable(`Cannot reach ${server}. Check that it is running and that NEO4J_URI names its Bolt port.`);
  }
  return unavailable(`${server} reported: ${message.split('\n')[0]}`);
}
