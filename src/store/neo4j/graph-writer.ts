import { batches } from '../../corpus/batches.ts';
import type { Fact } from '../../corpus/fact.ts';
import { type ItemId, type ItemName, itemId, itemName } from '../../corpus/item.ts';
import type { CountedItem, EdgeRow, GraphWriter, UnitLinks, Unpublished } from '../store.ts';
import type { Run } from './connection.ts';
import { deleteItems, EDGES_AT_ONCE, ITEMS_AT_ONCE } from './delete-items.ts';
import type { LeasedWriter } from './leased-writer.ts';

/** A unit's revision has members, and a fact's its value, both as JSON. */
interface Retired {
  node: string;
  members: string | null;
  fact: string | null;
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

  constructor(
    private readonly writer: LeasedWriter,
    private readonly versions: { published: number; wanted: number },
  ) {}

  async changes(): Promise<Unpublished> {
    const changes: Unpublished = {
      units: new Set(),
      formerMembers: new Set(),
      described: new Set(),
      unmerged: new Set(),
    };
    const noteFact = (json: string, isRetired = false): void => {
      const fact: Fact = JSON.parse(json);
      if ('alias' in fact) changes.described.add(fact.alias);
      else if ('item' in fact) changes.described.add(fact.item);
      if (fact.kind !== 'merge' || !isRetired) return;
      changes.unmerged.add(fact.alias);
      if (fact.item !== undefined) changes.formerMembers.add(fact.item);
    };
    for await (const rows of this.sincePublished<{ id: string; fact: string | null }>('graph/added')) {
      for (const { id, fact } of rows) {
        if (fact) noteFact(fact);
        else changes.units.add(id);
      }
    }
    for await (const rows of this.sincePublished<Retired>('graph/retired')) {
      for (const { members, fact } of rows) {
        if (fact) noteFact(fact, true);
        for (const item of JSON.parse(members ?? '[]')) changes.formerMembers.add(item);
      }
    }
    return changes;
  }

  async published(ids: readonly ItemId[]): Promise<ItemId[]> {
    const found: ItemName[][] = [];
    for (const items of batches(ids.map(itemName), ITEMS_AT_ONCE))
      found.push(await this.writer.run('graph/find-items', { items }));
    return found.flat().map(itemId);
  }

  async relabel(all: readonly CountedItem[]): Promise<void> {
    for (const items of batches(all, ITEMS_AT_ONCE)) await this.writer.run('graph/relabel-items', { items });
  }

  async removeItems(gone: readonly ItemName[]): Promise<void> {
    for (const items of batches(gone, ITEMS_AT_ONCE)) {
      await deleteItems(this.writer, await this.writer.run('graph/find-items', { items }));
    }
  }

  async putItems(touched: readonly CountedItem[]): Promise<void> {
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

  async linkUnits(all: Iterable<UnitLinks>, onProgress: (done: number) => void): Promise<void> {
    for await (const rows of this.sincePublished<Retired>('graph/retired')) {
      // A member takes at least six characters.
      for (const retired of batches(rows, 6 * EDGES_AT_ONCE, ({ members }) => members?.length ?? 0)) {
        await this.writer.run('graph/unlink-units', { units: retired.map(({ node }) => node) });
      }
    }
    let done = 0;
    for (const units of batches(all, EDGES_AT_ONCE, ({ members }) => 1 + members.length)) {
      await this.writer.transaction((run) => this.link(run, units));
      done += units.length;
      onProgress(done);
    }
  }

  async putEdges(all: Iterable<EdgeRow>, onProgress: (done: number) => void): Promise<void> {
    let done = 0;
    for (const rows of batches(
      all,
      EDGES_AT_ONCE,
      ({ from, to, isPartial }) => 1 + Math.max(to.length, this.storedEdges[from] / (isPartial ? 10 : 1)),
    )) {
      await this.writer.transaction((run) => this.reconcile(run, rows));
      for (const { to } of rows) done += to.length;
      onProgress(done);
    }
  }

  /** Compares with what is there in the same transaction, so that a repeat cannot double an edge. */
  private async reconcile(run: Run, rows: readonly EdgeRow[]): Promise<void> {
    const existing = new Map((await this.existingEdges(run, rows)).map(({ source, edges }) => [source, edges]));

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

  private existingEdges(run: Run, rows: readonly EdgeRow[]): Promise<ExistingEdges[]> {
    const { nodes } = this;
    if (!rows[0].isPartial)
      return run('graph/existing-edges', {
        sources: rows.map(({ from }) => nodes[from]),
        version: this.versions.wanted,
      });
    const list = new NodeList(nodes);
    const wanted = rows.flatMap(({ from, to }) =>
      to.length > 0 ? { from: list.placeOf(from), to: to.map((item) => list.placeOf(item)) } : [],
    );
    return run('graph/named-edges', { rows: wanted, items: list.nodes });
  }

  private async link(run: Run, units: readonly UnitLinks[]): Promise<void> {
    const live = await run<{ id: string; node: string; isLinked: boolean }>('graph/live-units', {
      ids: units.map(({ id }) => id),
      wanted: this.versions.wanted,
    });
    const linked = live.filter(({ isLinked }) => isLinked).map(({ node }) => node);
    if (linked.length > 0) await run('graph/unlink-units', { units: linked });
    const nodes = new Map(live.map(({ id, node }) => [id, node]));
    const list = new NodeList(this.nodes);
    const links = units.map(({ id, members }) => ({
      node: nodes.get(id),
      members: members.map((item) => list.placeOf(item)),
    }));
    await run('graph/link-units', { units: links, items: list.nodes });
  }

  private sincePublished<Row>(name: string): AsyncIterable<Row[]> {
    const { connection, lease } = this.writer;
    return connection.stream(name, {
      corpus: lease.corpus,
      version: this.versions.published,
      wanted: this.versions.wanted,
    });
  }
}
