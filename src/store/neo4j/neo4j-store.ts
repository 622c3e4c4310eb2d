import type { Lease } from '../backend.ts';
import type { CorpusRecord } from '../corpus-record.ts';
import { withLease } from '../lease.ts';
import type { GraphReader, GraphWriter, Head, Inspect, Store } from '../store.ts';
import { type StoreOptions, VersionedStore } from '../versioned-store.ts';
import { Connection, type Neo4jSettings } from './connection.ts';
import { graphInspector } from './graph-inspector.ts';
import { Neo4jGraphReader } from './graph-reader.ts';
import { Neo4jGraphWriter } from './graph-writer.ts';
import { Neo4jBackend } from './neo4j-backend.ts';

/** The shared protocol, and a published graph besides. */
class Neo4jStore extends VersionedStore<Neo4jBackend> {
  publish(corpus: string, write: (graph: GraphWriter, head: Head) => Promise<void>, inspect?: Inspect): Promise<void> {
    return this.asPublisher(corpus, async (lease) => {
      const record = await this.backend.record(corpus);
      const { edgesVersion: published = 0, version: wanted = 0 } = record ?? {};
      if (!record || wanted === 0) return;
      const head = this.headOf(record);
      const writer = this.backend.writer(lease);
      if (published !== wanted) {
        await write(new Neo4jGraphWriter(writer, { published, wanted }), head);
        await writer.run('corpus/mark-published', { uid: record.uid, version: wanted });
      }
      if (!inspect) return;
      await inspect(graphInspector(this.backend.connection, head), head);
      // What was seen counts only if no other publisher took over meanwhile.
      await writer.transaction(async () => {});
    });
  }

  graphAt(at: Head): GraphReader {
    return new Neo4jGraphReader(this.backend, at);
  }

  override drop(corpus: string): Promise<void> {
    return this.asPublisher(corpus, () => super.drop(corpus));
  }

  /** Publishing has a lease of its own, so that jobs need not wait for it. No corpus's name holds a slash. */
  private asPublisher(corpus: string, work: (lease: Lease) => Promise<void>): Promise<void> {
    return withLease(this.backend, { corpus, name: `${corpus}/publisher` }, work);
  }

  protected override headOf(record: CorpusRecord): Head {
    return { ...super.headOf(record), edgesVersion: record.edgesVersion ?? 0 };
  }
}

export async function openNeo4jStore(settings: Neo4jSettings, options?: StoreOptions): Promise<Store> {
  const connection = new Connection(settings);
  try {
    if (!options?.lazy) await connection.verify();
  } catch (error) {
    await connection.close();
    throw error;
  }
  return new Neo4jStore(new Neo4jBackend(connection), options);
}
