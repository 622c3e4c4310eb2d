import { readFileSync } from 'node:fs';
import neo4j, { type Driver } from 'neo4j-driver';
import type { Neo4jSettings } from '../src/store/neo4j/connection.ts';

/** Plain Cypher over Bolt, from bench/cypher. Each statement is its own transaction: the fewest round trips. */
export class Peer {
  private readonly driver: Driver;
  private readonly statements = new Map<string, string>();

  constructor(private readonly settings: Neo4jSettings) {
    const auth = settings.password === undefined ? undefined : neo4j.auth.basic(settings.username, settings.password);
    this.driver = neo4j.driver(settings.uri, auth, { disableLosslessIntegers: true, telemetryDisabled: true });
  }

  async run<Row>(name: string, parameters: object = {}): Promise<Row[]> {
    const text = this.statements.get(name) ?? readFileSync(new URL(`cypher/${name}.cypher`, import.meta.url), 'utf8');
    this.statements.set(name, text);
    const session = this.driver.session({ database: this.settings.database });
    const { records } = await session.run(text, parameters).finally(() => session.close());
    return records.map((record) => record.toObject() as Row);
  }

  close(): Promise<void> {
    return this.driver.close();
  }
}
