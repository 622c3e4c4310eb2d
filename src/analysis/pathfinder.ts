// Pathfinder networks at q = n - 1 and r = infinity (Schvaneveldt, Durso and Dearholt, "Network structures in
// proximity data", 1989): a link stays unless some other path has only shorter links.
import type { Meter } from '../graph/meter.ts';
import { distancesOf, type Proximities, type ToDistance } from './proximities.ts';

export interface Link {
  source: number;
  target: number;
  /** The value in the matrix. */
  weight: number;
  distance: number;
}

export interface Network {
  directed: boolean;
  /** By source and target. Where `linkCount` is over the query's `maxLinks`, they are not all here. */
  links: Link[];
  linkCount: number;
  /** Each node's number of links, in and out. */
  degrees: Uint32Array;
}

export interface PathfinderQuery {
  toDistance: ToDistance;
  maxLinks: number;
}

type Keep = (source: number, target: number) => void;

/** Distances this close are a tie, so that rounding in a measure cannot drop a link. */
const TIE = 1 + 1e-12;
const STEPS_PER_CELL = 12;

function isSymmetric(n: number, distances: Float64Array): boolean {
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < i; j++) {
      const [there, back] = [distances[i * n + j], distances[j * n + i]];
      if (there > back * TIE || back > there * TIE) return false;
    }
  }
  return true;
}

/**
 * The union of all minimum spanning trees, in O(n²). Prim's algorithm adds the nodes in an order in which the
 * minimax distance between two of them is the longest link that was added after the first, up to the second.
 */
function pruneUndirected(n: number, distances: Float64Array, keep: Keep): void {
  const order = Uint32Array.from({ length: n }, (_, node) => node);
  const reach = new Float64Array(n).fill(Infinity);
  for (let added = 0; added < n; added++) {
    const node = order[added];
    const row = node * n;
    for (let earlier = added - 1, minimax = reach[node]; earlier >= 0; earlier--) {
      const other = order[earlier];
      const direct = distances[row + other];
      if (direct < Infinity && direct <= minimax * TIE) keep(Math.min(node, other), Math.max(node, other));
      if (reach[other] > minimax) minimax = reach[other];
    }

    let nearest = added + 1;
    for (let waiting = added + 1; waiting < n; waiting++) {
      const other = order[waiting];
      if (distances[row + other] < reach[other]) reach[other] = distances[row + other];
      if (reach[other] < reach[order[nearest]]) nearest = waiting;
    }
    if (nearest < n) [order[added + 1], order[nearest]] = [order[nearest], order[added + 1]];
  }
}

/** Floyd-Warshall, with a path as long as its longest link. */
function pruneDirected(n: number, distances: Float64Array, keep: Keep): void {
  const minimax = distances.slice();
  for (let via = 0; via < n; via++) {
    for (let i = 0; i < n; i++) {
      const first = minimax[i * n + via];
      if (first === Infinity) continue;
      for (let j = 0; j < n; j++) {
        const second = minimax[via * n + j];
        const longest = Math.max(first, second);
        if (longest < minimax[i * n + j]) minimax[i * n + j] = longest;
      }
    }
  }
  distances.forEach((direct, cell) => {
    if (direct < Infinity && direct <= minimax[cell] * TIE) keep(Math.floor(cell / n), cell % n);
  });
}

export function pathfinder(proximities: Proximities, meter: Meter, { toDistance, maxLinks }: PathfinderQuery): Network {
  const { size, values } = proximities;
  meter.spend(STEPS_PER_CELL * size ** 2);
  const distances = distancesOf(proximities, toDistance);
  const directed = !isSymmetric(size, distances);
  if (directed) meter.spend(size ** 3);

  const links: Link[] = [];
  const degrees = new Uint32Array(size);
  let linkCount = 0;
  (directed ? pruneDirected : pruneUndirected)(size, distances, (source, target) => {
    const cell = source * size + target;
    degrees[source]++;
    degrees[target]++;
    if (++linkCount <= maxLinks) links.push({ source, target, weight: values[cell], distance: distances[cell] });
  });
  return { directed, linkCount, degrees, links: links.sort((a, b) => a.source - b.source || a.target - b.target) };
}
