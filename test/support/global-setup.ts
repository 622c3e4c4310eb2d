import { findNeo4j, NO_NEO4J } from '../../scripts/neo4j/find-server.ts';
import { hasRealData, NO_REAL_DATA } from '../../scripts/real-data.ts';

function missing(message) {
  if (process.env.CI) throw new Error(message);
  console.warn(`${message} The tests that need it are skipped.`);
}

export default async function setup({ provide }) {
  if (!hasRealData) missing(NO_REAL_DATA);
  const server = await findNeo4j();
  if (!server) missing(NO_NEO4J);
  provide('neo4j', server?.settings ?? null);
  return () => server?.stop();
}
