import type { CorpusRecord } from '../corpus-record.ts';
import type { Run } from './connection.ts';

interface Locked {
  record: CorpusRecord;
  now: number;
}

/** Takes the lock of a record's node for the rest of the transaction, and makes the node if there is none. */
export async function lockRecord(run: Run, corpus: string): Promise<Locked> {
  for (;;) {
    const [locked] = await run<Locked>('corpus/lock', { corpus });
    // A node that was deleted while its lock was waited for comes back with no properties, and guards nothing.
    if (locked.record.name === corpus) return locked;
  }
}
