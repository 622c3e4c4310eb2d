import type { Mask } from '../graph/filter.ts';
import type { Graph } from '../graph/graph.ts';
import type { Meter } from '../graph/meter.ts';
import { BreadthFirst, type PathRules } from './breadth-first.ts';

export interface DistanceQuery extends PathRules {
  from: number;
  to: number;
}

export interface Meeting {
  forward: BreadthFirst;
  backward: BreadthFirst;
  /** Every shortest chain goes through one of these items, which lie on the last level of both searches. */
  middle: number[];
  /** The query's `via` and both ends. */
  passable?: Mask;
}

/** Searches from both ends, always advancing the side with less to do. */
export function meet(graph: Graph, meter: Meter, { from, to, via, minLinkCount }: DistanceQuery): Meeting | undefined {
  const passable = via?.with(from, 1).with(to, 1);
  const [forward, backward] = [from, to].map(
    (end) => new BreadthFirst(graph, meter, { via: passable, minLinkCount }, end),
  );
  const work = ({ frontier }: BreadthFirst): number => frontier.reduce((sum, item) => sum + graph.counts[item], 0);

  let middle = from === to ? [from] : [];
  while (middle.length === 0) {
    const [near, far] = work(forward) <= work(backward) ? [forward, backward] : [backward, forward];
    near.advance();
    if (near.frontier.length === 0) return undefined;
    middle = near.frontier.filter((item) => far.marks[item] !== 0);
  }
  return { forward, backward, middle, passable };
}

/** The fewest links between two items: an Erdős or Bacon number. */
export function distance(graph: Graph, meter: Meter, query: DistanceQuery): number | null {
  const meeting = meet(graph, meter, query);
  return meeting ? meeting.forward.level + meeting.backward.level : null;
}
