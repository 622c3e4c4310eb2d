import neo4j, { type Driver, type EagerResult, type Record as Neo4jRecord, type Session } from 'neo4j-driver';
import type { Freshness } from '../store.ts';
import { explain } from './explain.ts';
import { statement } from './statements.ts';

export interface Neo4jSettings {
  uri: string;
  username: string;
  /** Left out for a server that has authentication turned off. */
  password?: string;
  database: string;
}

export type Parameters = Record<string, unknown>;
/** Runs a statement from cypher/ inside a transaction. */
export type Run = <Row>(name: string, parameters?: Parameters) => Promise<Row[]>;

const FETCH_SIZE = 5000;

function rowsOf<Row>({ records }: Pick<EagerResult, 'records'>): Row[] {
  return records.map((record) => record.toObject() as Row);
}

async function* inBatches(result: AsyncIterable<Neo4jRecord>): AsyncIterable<Neo4jRecord[]> {
  let records: Neo4jRecord[] = [];
  for await (const record of result) {
    if (records.push(record) < FETCH_SIZE) continue;
    yield records;
    records = [];
  }
  if (records.length > 0) yield records;
}

/** Sessions, transactions and error messages. */
export class Connection {
  readonly description: string;
  private readonly driver: Driver;
  private readonly database: string;

  constructor({ uri, username, password, database }: Neo4jSettings, { useBigInt = false } = {}) {
    const { protocol, host } = new URL(uri);
    this.description = `Neo4j at ${protocol}//${host}`;
    this.database = database;
    this.driver = neo4j.driver(uri, password === undefined ? undefined : neo4j.auth.basic(username, password), {
      disableLosslessIntegers: true,
      useBigInt,
      telemetryDisabled: true,
      notificationFilter: { minimumSeverityLevel: 'OFF' },
      // The defaults would hold a request for 30 s or more while the server is down.
      maxTransactionRetryTime: 1500,
      connectionTimeout: 3500,
      connectionAcquisitionTimeout: 4000,
    });
  }

  /** Fails at once, without the retries of a transaction. */
  verify(): Promise<unknown> {
    return this.driver.getServerInfo({ database: this.database }).catch((error) => this.fail(error));
  }

  async read<Row>(name: string, parameters?: Parameters, { fresh }: Freshness = {}): Promise<Row[]> {
    // Bookmarks cover only this driver's own transactions. The leader has everyone's.
    const routing = fresh ? 'WRITE' : 'READ';
    const reading = this.driver.executeQuery(statement(name), parameters, { database: this.database, routing });
    return rowsOf(await reading.catch((error) => this.fail(error)));
  }

  /** `work` runs again after a passing fault. */
  async write<T>(work: (run: Run) => Promise<T>): Promise<T> {
    const session = this.session();
    try {
      return await session.executeWrite((transaction) =>
        work(async (name, parameters) => rowsOf(await transaction.run(statement(name), parameters))),
      );
    } catch (error) {
      return this.fail(error);
    } finally {
      await session.close();
    }
  }

  /** Reads a result too large to hold, in batches. */
  async *stream<Row>(name: string, parameters: Parameters): AsyncIterable<Row[]> {
    const session = this.session();
    try {
      for await (const records of inBatches(session.run(statement(name), parameters))) yield rowsOf({ records });
    } catch (error) {
      this.fail(error);
    } finally {
      await session.close();
    }
  }

  /** Streams a user's own text in a read transaction that is never committed. `blame` may reword its errors. */
  async *readOnly(query: string, blame: (error: unknown) => unknown): AsyncIterable<Neo4jRecord[]> {
    const session = this.session();
    try {
      const transaction = await session.beginTransaction();
      yield* inBatches(transaction.run(query));
    } catch (error) {
      this.fail(blame(error));
    } finally {
      await session.close();
    }
  }

  close(): Promise<void> {
    return this.driver.close();
  }

  private session(): Session {
    return this.driver.session({
      database: this.database,
      defaultAccessMode: neo4j.session.READ,
      fetchSize: FETCH_SIZE,
      // Shared bookmarks let a read on a cluster see this process's writes.
      bookmarkManager: this.driver.executeQueryBookmarkManager,
    });
  }

  private fail(error: unknown): never {
    throw explain(error, this.description);
  }
}
