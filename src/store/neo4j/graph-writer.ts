import { batches } from '../../corpus/batches.ts';
import { type ItemId, type ItemName, itemId } from '../../corpus/item.ts';
import type { CountedItem, EdgeRow, GraphWriter } from '../store.ts';
import type { Run } from './connection.ts';
import { deleteItems, EDGES_AT_ONCE, ITEMS_AT_ONCE } from './delete-items.ts';
import type { LeasedWriter } from './leased-writer.ts';

interface Revision {
  node: string;
  members: ItemId[];
  unlinked?: boolean;
}

interface ExistingEdges {
  source: string;
  edges: [target: string, edge: string, count: number][];
}

/** The item nodes that one transaction looks up, numbered in the order in which it first needs them. */
class NodeList {
  readonly nodes: string[] = [];
  private readonly places: Int32Array;

  constructor(private readonly all: readonly string[]) {
    this.places = new Int32Array(all.length).fill(-1);
  }

  placeOf(item: number): number {
    if (this.places[item] < 0) this.places[item] = this.nodes.push(this.all[item]) - 1;
    return this.places[item];
  }
}

export class Neo4jGraphWriter implements GraphWriter {
  private readonly nodes: string[] = [];
  private readonly storedEdges: number[] = [];
  private readonly positions = new Map<ItemId, number>();
  private linksToWrite = 0;

  constructor(
    private readonly writer: LeasedWriter,
    private readonly versions: { published: number; wanted: number },
  ) {}

  async touchedItems(): Promise<Set<ItemId>> {
    const touched = new Set<ItemId>();
    for (const change of ['added', 'retired'] as const) {
      for await (const revisions of this.revisions(change)) {
        for (const { members, unlinked } of revisions) {
          for (const item of members) touched.add(item);
          if (unlinked) this.linksToWrite += members.length;
        }
      }
    }
    return touched;
  }

  async removeItems(gone: readonly ItemName[]): Promise<void> {
    for (const items of batches(gone, ITEMS_AT_ONCE)) {
      await deleteItems(this.writer, await this.writer.run('graph/find-items', { items }));
    }
  }

  async putItems(touched: readonly CountedItem[]): Promise<void> {
    for (const item of touched) this.positions.set(itemId(item), this.positions.size);
    for (const items of batches(touched, 5 * ITEMS_AT_ONCE)) {
      const parameters = { items, version: this.versions.wanted };
      for (const { node, edges } of await this.writer.run<{ node: string; edges: number }>(
        'graph/put-items',
        parameters,
      )) {
        this.nodes.push(node);
        this.storedEdges.push(edges);
      }
    }
  }

  async linkUnits(onProgress: (done: number, total: number) => void): Promise<void> {
    for await (const revisions of this.revisions('retired')) {
      await this.writer.run('graph/unlink-units', { units: revisions.map(({ node }) => node) });
    }
    let done = 0;
    for await (const revisions of this.revisions('added')) {
      const list = new NodeList(this.nodes);
      const units = revisions
        .filter(({ unlinked }) => unlinked)
        .map(({ node, members }) => ({
          node,
          members: members.map((item) => list.placeOf(this.positions.get(item) as number)),
        }));
      await this.writer.run('graph/link-units', { units, items: list.nodes });
      for (const { members } of units) done += members.length;
      onProgress(done, this.linksToWrite);
    }
  }

  async putEdges(all: Iterable<EdgeRow>, onProgress: (done: number) => void): Promise<void> {
    let done = 0;
    for (const rows of batches(all, EDGES_AT_ONCE, ({ from, to }) => 1 + Math.max(to.length, this.storedEdges[from]))) {
      await this.writer.transaction((run) => this.reconcile(run, rows));
      for (const { to } of rows) done += to.length;
      onProgress(done);
    }
  }

  /** Compares with what is there in the same transaction, so that a repeat cannot double an edge. */
  private async reconcile(run: Run, rows: readonly EdgeRow[]): Promise<void> {
    const sources = rows.map(({ from }) => this.nodes[from]);
    const found = await run<ExistingEdges>('graph/existing-edges', { sources, version: this.versions.wanted });
    const existing = new Map(found.map(({ source, edges }) => [source, edges]));

    const list = new NodeList(this.nodes);
    const created = { items: list.nodes, from: [] as number[], to: [] as number[], counts: [] as number[] };
    const recounted: [edge: string, count: number][] = [];
    const deleted: string[] = [];
    for (const { from, to, counts } of rows) {
      const stale = new Map(existing.get(this.nodes[from])?.map(([target, edge, count]) => [target, { edge, count }]));
      to.forEach((target, i) => {
        const old = stale.get(this.nodes[target]);
        if (old) {
          stale.delete(this.nodes[target]);
          if (old.count !== counts[i]) recounted.push([old.edge, counts[i]]);
          return;
        }
        created.from.push(list.placeOf(from));
        created.to.push(list.placeOf(target));
        created.counts.push(counts[i]);
      });
      for (const { edge } of stale.values()) deleted.push(edge);
    }

    if (deleted.length > 0) await run('graph/delete-edges', { edges: deleted });
    if (recounted.length > 0) await run('graph/recount-edges', { edges: recounted });
    if (created.counts.length > 0) await run('graph/create-edges', created);
  }

  /** The revisions that began or ended since the last publication, a transaction's worth at a time. */
  private async *revisions(change: 'added' | 'retired'): AsyncIterable<Revision[]> {
    const { connection, lease } = this.writer;
    const parameters = { corpus: lease.corpus, version: this.versions.published };
    for await (const rows of connection.stream<{ node: string; members: string }>(
      `graph/${change}-units`,
      parameters,
    )) {
      const revisions = rows.map((row): Revision => ({ ...row, members: JSON.parse(row.members) }));
      yield* batches(revisions, EDGES_AT_ONCE, ({ members }) => members.length);
    }
  }
}
