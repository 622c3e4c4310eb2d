import type { CorpusRecord } from '../corpus-record.ts';
import { heldRecord } from '../lease.ts';
import type { GraphWriter, Head, Store } from '../store.ts';
import { type StoreOptions, VersionedStore } from '../versioned-store.ts';
import { Connection, type Neo4jSettings } from './connection.ts';
import { Neo4jGraphWriter } from './graph-writer.ts';
import { Neo4jBackend } from './neo4j-backend.ts';

/** The shared protocol, and a published graph besides. */
class Neo4jStore extends VersionedStore<Neo4jBackend> {
  publish(corpus: string, write: (graph: GraphWriter, head: Head) => Promise<void>): Promise<void> {
    return this.asWriter(corpus, async (lease, record) => {
      const { edgesVersion: published = 0, version: wanted } = record;
      if (published === wanted) return;
      await write(new Neo4jGraphWriter(this.backend.writer(lease), { published, wanted }), this.headOf(record));
      await this.backend.updateRecord(corpus, (found) => ({ ...heldRecord(found, lease), edgesVersion: wanted }));
    });
  }

  protected override headOf(record: CorpusRecord): Head {
    return { ...super.headOf(record), edgesVersion: record.edgesVersion ?? 0 };
  }
}

export async function openNeo4jStore(settings: Neo4jSettings, options?: StoreOptions): Promise<Store> {
  const connection = new Connection(settings);
  try {
    await connection.verify();
  } catch (error) {
    await connection.close();
    throw error;
  }
  return new Neo4jStore(new Neo4jBackend(connection), options);
}
