import { readSettings } from '../../src/cli/settings.ts';
import {
  freshSecret,
  hasJavaAndMaven,
  type LocalOptions,
  NEO4J_VERSION,
  type Neo4jServer,
  startLocalNeo4j,
} from './local-server.ts';

export const NO_NEO4J = 'No Neo4j is at hand: set NEO4J_URI, start a Docker engine, or install Java 17 and Maven.';

async function startContainer(): Promise<Neo4jServer | undefined> {
  const { getContainerRuntimeClient } = await import('testcontainers');
  if (!(await getContainerRuntimeClient().catch(() => undefined))) return undefined;
  const { Neo4jContainer } = await import('@testcontainers/neo4j');
  const password = freshSecret();
  const container = await new Neo4jContainer(`neo4j:${NEO4J_VERSION}-community`)
    .withPassword(password)
    .withEnvironment({ NEO4J_dbms_usage__report_enabled: 'false', NEO4J_server_memory_heap_max__size: '2g' })
    .start();
  return {
    settings: { uri: container.getBoltUri(), username: container.getUsername(), password, database: 'neo4j' },
    stop: async (): Promise<void> => void (await container.stop()),
  };
}

/** A real Neo4j for tests and benchmarks: the one NEO4J_URI names, else a container, else a Java process. */
export async function findNeo4j(options?: LocalOptions): Promise<Neo4jServer | undefined> {
  const { neo4j } = readSettings(process.env);
  if (neo4j) return { settings: neo4j, stop: async (): Promise<void> => {} };
  return (await startContainer()) ?? ((await hasJavaAndMaven()) ? startLocalNeo4j(options) : undefined);
}
