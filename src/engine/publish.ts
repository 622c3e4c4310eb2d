import { type ItemName, itemName } from '../corpus/item.ts';
import type { Limits } from '../corpus/limits.ts';
import { NO_PROGRESS, type Progress } from '../corpus/progress.ts';
import type { Graph } from '../graph/graph.ts';
import { Meter } from '../graph/meter.ts';
import { PairCounter } from '../graph/pair-counter.ts';
import type { EdgeRow, GraphWriter, Store } from '../store/store.ts';
import { loadSnapshot } from './load-snapshot.ts';
import type { Snapshot } from './memory.ts';

export interface PublishOptions {
  limits: Limits;
  /** Told how many edges the changed items have among them, before any is written. */
  onPlan?: (edges: number) => void;
  onProgress?: Progress;
}

/** The pairs among the items, which are ascending. Each edge leads from the lower rank to the higher. */
function* edgeRows(graph: Graph, items: Uint32Array): Generator<EdgeRow> {
  const counter = new PairCounter(graph, new Meter());
  const positions = new Int32Array(graph.counts.length).fill(-1);
  for (const [position, item] of items.entries()) positions[item] = position;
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

/** A pair's count can change only if a changed unit holds or held both items, so only those items are visited. */
async function write(writer: GraphWriter, { graph, catalog }: Snapshot, options: PublishOptions): Promise<void> {
  const { onPlan, onProgress = NO_PROGRESS } = options;
  const gone: ItemName[] = [];
  const kept: number[] = [];
  for (const id of await writer.touchedItems()) {
    const item = catalog.find(itemName(id));
    if (item === undefined) gone.push(itemName(id));
    else kept.push(item);
  }
  const items = Uint32Array.from(kept).sort();
  let edges = 0;
  for (const { to } of edgeRows(graph, items)) edges += to.length;
  onPlan?.(edges);

  await writer.removeItems(gone);
  await writer.putItems(
    Array.from(items, (item) => ({ ...catalog.name(item), label: catalog.label(item), count: graph.counts[item] })),
  );
  await writer.linkUnits((done, total) => onProgress('CONTAINS', done, total));
  onProgress('CO_OCCURS', 0, edges);
  await writer.putEdges(edgeRows(graph, items), (done) => onProgress('CO_OCCURS', done, edges));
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
