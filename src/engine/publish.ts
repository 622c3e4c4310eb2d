import { type ItemId, itemName } from '../corpus/item.ts';
import type { Limits } from '../corpus/limits.ts';
import { NO_PROGRESS, type Progress } from '../corpus/progress.ts';
import { type Graph, rowOf } from '../graph/graph.ts';
import { Meter } from '../graph/meter.ts';
import { PairCounter } from '../graph/pair-counter.ts';
import { itemCountOf } from '../graph/supplied.ts';
import type { CountedItem, EdgeRow, GraphWriter, Store, UnitLinks } from '../store/store.ts';
import { loadSnapshot } from './load-snapshot.ts';
import type { Snapshot } from './memory.ts';

export interface PublishOptions {
  limits: Limits;
  /** Told how many edges the changed items have among them, before any is written. */
  onPlan?: (edges: number) => void;
  onProgress?: Progress;
}

/** What has to be written, in the snapshot's ranks. */
interface Plan {
  units: number[];
  /** Ascending. A pair's count can change only if a changed unit holds or held both items. */
  items: number[];
  relabelled: number[];
  gone: ItemId[];
}

async function plan(writer: GraphWriter, { graph, catalog, unitIds }: Snapshot): Promise<Plan> {
  const { knowledge } = catalog;
  const changes = await writer.changes();
  const rankOf = (id: ItemId): number[] =>
    catalog.findAll([knowledge.canonical(id)]).filter((item) => graph.counts[item] > 0);

  // An item that was published and has since become another's alias, or been dropped, gives up its units.
  const suspects = new Set([...changes.described, ...(changes.described.size > 0 ? knowledge.merges.keys() : [])]);
  const merged = await writer.published(
    [...suspects].filter((id) => knowledge.canonical(id) !== id || knowledge.isDropped(id)),
  );
  const regrouped = [...merged, ...changes.unmerged];
  const units = new Set(regrouped.flatMap(rankOf).flatMap((item) => [...rowOf(graph.holders, item)]));
  // Nothing shows which units held an item that went from merged to dropped.
  const isAll = [...changes.unmerged].some((id) => knowledge.isDropped(id));
  unitIds.forEach((id, unit) => void ((isAll || changes.units.has(id)) && units.add(unit)));

  const items = new Set([...changes.formerMembers].flatMap(rankOf));
  // Pair counts are few enough to be compared whole.
  if (graph.supplied) for (const [item, count] of graph.counts.entries()) if (count > 0) items.add(item);
  for (const unit of units) for (const item of rowOf(graph.members, unit)) items.add(item);
  const emptied = [...changes.formerMembers]
    .filter((id) => rankOf(id).length === 0)
    .map((id) => knowledge.canonical(id));
  return {
    units: [...units],
    items: [...items].sort((a, b) => a - b),
    relabelled: [...new Set([...changes.described].flatMap(rankOf))].filter((item) => !items.has(item)),
    gone: [...new Set([...emptied, ...merged])],
  };
}

/** The pairs among the items. Each edge leads from the lower rank to the higher. */
function* edgeRows(graph: Graph, items: readonly number[], positions: Int32Array): Generator<EdgeRow> {
  const counter = new PairCounter(graph, new Meter());
  for (const [from, item] of items.entries()) {
    const { ids, counts } = counter.row(item);
    const row: EdgeRow = { from, to: [], counts: [] };
    for (let i = 0; i < ids.length; i++) {
      if (positions[ids[i]] <= from) continue;
      row.to.push(positions[ids[i]]);
      row.counts.push(counts[i]);
    }
    yield row;
  }
}

function* unitLinks(
  { graph, unitIds }: Snapshot,
  units: readonly number[],
  positions: Int32Array,
): Generator<UnitLinks> {
  for (const unit of units)
    yield { id: unitIds[unit], members: Array.from(rowOf(graph.members, unit), (item) => positions[item]) };
}

async function write(
  writer: GraphWriter,
  snapshot: Snapshot,
  { onPlan, onProgress = NO_PROGRESS }: PublishOptions,
): Promise<void> {
  const { graph, catalog } = snapshot;
  const { units, items, relabelled, gone } = await plan(writer, snapshot);
  const positions = new Int32Array(catalog.size).fill(-1);
  for (const [position, item] of items.entries()) positions[item] = position;
  let edges = 0;
  for (const { to } of edgeRows(graph, items, positions)) edges += to.length;
  onPlan?.(edges);

  const counted = (item: number): CountedItem => ({
    ...catalog.name(item),
    label: catalog.label(item),
    count: itemCountOf(graph, item) || null,
  });
  await writer.relabel(relabelled.map(counted));
  await writer.putItems(items.map(counted));
  await writer.linkUnits(unitLinks(snapshot, units, positions), (done) => onProgress('CONTAINS', done, units.length));
  onProgress('CO_OCCURS', 0, edges);
  await writer.putEdges(edgeRows(graph, items, positions), (done) => onProgress('CO_OCCURS', done, edges));
  // Last, since a merged item's node is how a second attempt would know of the merge.
  await writer.removeItems(gone.map(itemName));
}

/** Brings a corpus's items, CONTAINS and CO_OCCURS edges up to its newest version, on a store that keeps them. */
export async function publish(store: Store, corpus: string, options: PublishOptions): Promise<void> {
  await store.publish?.(corpus, async (writer, head) =>
    write(writer, await loadSnapshot(store, head, options.limits), options),
  );
}

/** The corpora whose publication a crash or a fault cut short. */
export async function unpublished(store: Store): Promise<string[]> {
  const heads = await store.heads();
  return heads.filter(({ version, edgesVersion = version }) => edgesVersion < version).map(({ corpus }) => corpus);
}
