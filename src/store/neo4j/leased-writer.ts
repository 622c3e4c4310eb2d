import type { Lease } from '../backend.ts';
import { heldRecord } from '../lease.ts';
import type { Connection, Parameters, Run } from './connection.ts';
import { lockRecord } from './lock-record.ts';

/** Write transactions on one corpus that commit only while its lease is held. Statements get `$corpus`. */
export class LeasedWriter {
  constructor(
    readonly connection: Connection,
    readonly lease: Lease,
  ) {}

  transaction<T>(work: (run: Run) => Promise<T>): Promise<T> {
    const { corpus, name: record } = this.lease;
    return this.connection.write(async (run) => {
      heldRecord((await lockRecord(run, record)).record, this.lease);
      return work((name, parameters) => run(name, { ...parameters, corpus }));
    });
  }

  run<Row>(name: string, parameters: Parameters): Promise<Row[]> {
    return this.transaction((run) => run<Row>(name, parameters));
  }

  /** Repeats a statement that handles up to `limit` things, since one transaction must fit the server's heap. */
  async drain(name: string, parameters: Parameters & { limit: number }): Promise<void> {
    for (;;) {
      const [{ done }] = await this.run<{ done: number }>(name, parameters);
      if (done < parameters.limit) return;
    }
  }
}
