import FlatQueue from 'flatqueue';
import type { Meter } from '../../../graph/meter.ts';

/** A node's links, which lead both ways. */
export interface Ties {
  targets: number[];
  lengths: number[];
}

export function noTies(size: number): Ties[] {
  return Array.from({ length: size }, () => ({ targets: [], lengths: [] }));
}

export function tie(nodes: readonly Ties[], a: number, b: number, length: number): void {
  nodes[a].targets.push(b);
  nodes[a].lengths.push(length);
  nodes[b].targets.push(a);
  nodes[b].lengths.push(length);
}

const STEPS_PER_NODE = 20;

/** The length of the shortest path between each two nodes, by Dijkstra's algorithm. */
export function pathLengths(nodes: readonly Ties[], meter: Meter): Float64Array {
  const size = nodes.length;
  const stepsEach = nodes.reduce((sum, { targets }) => sum + STEPS_PER_NODE + targets.length, 0);
  meter.require(size * stepsEach);
  const all = new Float64Array(size * size).fill(Infinity);
  const queue = new FlatQueue<number>();
  for (let source = 0; source < size; source++) {
    meter.spend(stepsEach);
    const shortest = all.subarray(source * size, (source + 1) * size);
    shortest[source] = 0;
    for (queue.push(source, 0); queue.length > 0; ) {
      const length = queue.peekValue() as number;
      const node = queue.pop() as number;
      if (length > shortest[node]) continue;
      const { targets, lengths } = nodes[node];
      for (let k = 0; k < targets.length; k++) {
        if (length + lengths[k] >= shortest[targets[k]]) continue;
        shortest[targets[k]] = length + lengths[k];
        // A leaf leads nowhere, and most nodes of a Pathfinder network are leaves.
        if (nodes[targets[k]].targets.length > 1) queue.push(targets[k], length + lengths[k]);
      }
    }
  }
  return all;
}
