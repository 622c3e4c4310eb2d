import { Overtaken } from '../../corpus/errors.ts';
import type { ItemName } from '../../corpus/item.ts';
import { quote } from '../../corpus/text.ts';
import type { Unit } from '../../corpus/unit.ts';
import type { CorpusSize, Edge, GraphReader, Head } from '../store.ts';
import type { Parameters } from './connection.ts';
import type { Neo4jBackend } from './neo4j-backend.ts';
import { type UnitProperties, unitFrom } from './revision.ts';

/** The published graph changes in place, so what is read counts only if no later job was committed meanwhile. */
export class Neo4jGraphReader implements GraphReader {
  constructor(
    private readonly backend: Neo4jBackend,
    private readonly at: Head,
  ) {}

  async size(): Promise<CorpusSize> {
    const [size] = await this.backend.connection.read<CorpusSize>('published/size', { corpus: this.at.corpus });
    await this.confirm();
    return size;
  }

  items(): AsyncIterable<(ItemName & { count: number })[]> {
    return this.stream('published/items', {});
  }

  async edges(items: readonly ItemName[], among?: readonly ItemName[]): Promise<Edge[][]> {
    const rows: Edge[][] = items.map(() => []);
    for await (const found of this.stream<{ position: number; edges: Edge[] }>('published/edges', {
      items,
      among: among ?? null,
    }))
      for (const { position, edges } of found) rows[position] = edges;
    return rows;
  }

  async *unitsHolding(items: readonly ItemName[]): AsyncIterable<Unit[]> {
    for await (const rows of this.stream<UnitProperties>('published/units', { items })) yield rows.map(unitFrom);
  }

  private async *stream<Row>(name: string, parameters: Parameters): AsyncIterable<Row[]> {
    yield* this.backend.connection.stream<Row>(name, { ...parameters, corpus: this.at.corpus });
    await this.confirm();
  }

  private async confirm(): Promise<void> {
    const { corpus, uid, version } = this.at;
    const record = await this.backend.record(corpus);
    if (record?.uid === uid && record.version === version && record.edgesVersion === version) return;
    throw new Overtaken(`${quote(corpus)} is answered from its edges in Neo4j, which a job is changing. Ask again.`);
  }
}
