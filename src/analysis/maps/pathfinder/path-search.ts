import FlatQueue from 'flatqueue';
import type { Meter } from '../../../graph/meter.ts';
import type { Distances } from '../distances.ts';
import type { Keep } from '../network.ts';
import { type Spokes, sortedSpokes } from '../spokes.ts';
import { PathMetric } from './path-metric.ts';

/**
 * Looks, from one node at a time, for paths that beat its links. No path need be longer than the longest link that is
 * not yet beaten, and that radius shrinks fast. Links are sorted, so all beyond it are passed over unread.
 */
class PathSearch {
  /** The shortest path from the source found so far. */
  private readonly shortest: Float64Array;
  /** The source's links that are in question and not known to be beaten, shortest first. */
  private readonly open: Spokes;
  private openCount = 0;
  private readonly queue = new FlatQueue<number>();
  /** The nodes that one step has brought nearer. */
  private readonly improved: Uint32Array;

  constructor(
    private readonly nodes: readonly Spokes[],
    private readonly metric: PathMetric,
    private readonly meter: Meter,
  ) {
    this.shortest = new Float64Array(nodes.length);
    this.open = { targets: new Uint32Array(nodes.length), lengths: new Float64Array(nodes.length) };
    this.improved = new Uint32Array(nodes.length);
  }

  /** The targets of those of the source's links that no path of at most `q` links beats. Settled ones are left out. */
  survivors(source: number, q: number, isSettled: Uint8Array): Uint32Array {
    const { shortest, open } = this;
    const { targets, lengths } = this.nodes[source];
    this.meter.spend(shortest.length + 4 * targets.length);
    shortest.fill(Infinity)[source] = 0;
    this.openCount = 0;
    for (let k = 0; k < targets.length; k++) {
      shortest[targets[k]] = lengths[k];
      if (isSettled[targets[k]]) continue;
      open.targets[this.openCount] = targets[k];
      open.lengths[this.openCount++] = lengths[k];
    }
    if (q === Infinity) this.searchNearestFirst(this.nodes[source]);
    else this.searchInRounds(this.nodes[source], q);
    return open.targets.subarray(0, this.openCount).filter((_, k) => !this.isBeaten(k));
  }

  /** Dijkstra's algorithm. The source's own links are in order already, so they bypass the queue. */
  private searchNearestFirst({ targets, lengths }: Spokes): void {
    const { queue, shortest, improved } = this;
    queue.clear();
    for (let k = 0; k < lengths.length || queue.length > 0; ) {
      const isOwn = k < lengths.length && (queue.length === 0 || lengths[k] <= queue.values[0]);
      const length = isOwn ? lengths[k] : queue.values[0];
      if (length >= this.radius()) return;
      const node = isOwn ? targets[k++] : (queue.pop() as number);
      if (length > shortest[node]) continue;
      for (let i = this.stepFrom(node, length) - 1; i >= 0; i--) queue.push(improved[i], shortest[improved[i]]);
    }
  }

  /** Bellman and Ford's algorithm. A round extends the paths as the round before left them, by one link. */
  private searchInRounds(own: Spokes, q: number): void {
    const { shortest, improved } = this;
    const lastRounds = new Uint32Array(shortest.length);
    let ends: ArrayLike<number> = own.targets;
    let lengths: ArrayLike<number> = own.lengths;
    for (let round = 2; round <= q && ends.length > 0; round++) {
      const reached: number[] = [];
      for (let k = 0; k < ends.length; k++) {
        for (let i = this.stepFrom(ends[k], lengths[k]) - 1; i >= 0; i--) {
          if (lastRounds[improved[i]] < round) reached.push(improved[i]);
          lastRounds[improved[i]] = round;
        }
      }
      ends = reached;
      lengths = reached.map((node) => shortest[node]);
    }
  }

  /** Extends a path by each of its end's links, and returns how many nodes that brings nearer. */
  private stepFrom(node: number, length: number): number {
    const { shortest, improved, metric } = this;
    const { targets, lengths } = this.nodes[node];
    const radius = this.radius();
    let count = 0;
    let k = 0;
    for (; k < targets.length; k++) {
      const joined = metric.join(length, lengths[k]);
      if (joined >= radius) break;
      if (joined >= shortest[targets[k]]) continue;
      shortest[targets[k]] = joined;
      improved[count++] = targets[k];
    }
    this.meter.spend(metric.steps * (k + 4) + 8 * count);
    return count;
  }

  private radius(): number {
    while (this.openCount > 0 && this.isBeaten(this.openCount - 1)) this.openCount--;
    return this.openCount > 0 ? this.open.lengths[this.openCount - 1] : 0;
  }

  private isBeaten(k: number): boolean {
    return this.shortest[this.open.targets[k]] * this.metric.tolerance < this.open.lengths[k];
  }
}

/** Keeps each link that no path of at most `q` links beats. With no bound, `q` is Infinity. */
export function keepUnbeaten(
  distances: Distances,
  meter: Meter,
  { q, r, directed }: { q: number; r: number; directed: boolean },
  keep: Keep,
): void {
  const nodes = sortedSpokes(distances, meter);
  const search = new PathSearch(nodes, new PathMetric(r, nodes), meter);
  // An undirected link is settled from its more remote end, whose other links are as long and leave little to search.
  const remoteness = (node: number): number => nodes[node].lengths[0] ?? 0;
  const isSettled = new Uint8Array(nodes.length);
  for (const source of [...nodes.keys()].sort((a, b) => remoteness(b) - remoteness(a))) {
    for (const target of search.survivors(source, q, isSettled)) if (!keep(source, target)) return;
    if (!directed) isSettled[source] = 1;
  }
}
