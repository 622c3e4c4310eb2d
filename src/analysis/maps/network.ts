import type { Meter } from '../../graph/meter.ts';
import { Distances, similarityOf, type ToDistance } from './distances.ts';
import { isSymmetric, type Proximities } from './proximities.ts';

export interface Link {
  source: number;
  target: number;
  /** The value in the matrix. */
  weight: number;
  distance: number;
  similarity: number;
}

export interface Network {
  size: number;
  directed: boolean;
  /** By source and target. An undirected link is listed once, from its lower node. */
  links: Link[];
}

export interface NetworkQuery {
  toDistance: ToDistance;
  /** With more links than this, the work stops and there is no network. */
  maxLinks: number;
}

/** Takes a link, and returns false if no more are wanted. */
export type Keep = (source: number, target: number) => boolean;

const STEPS_PER_CELL = 2;

/** The network of the links that `choose` keeps. */
export function networkOf(
  proximities: Proximities,
  meter: Meter,
  { toDistance, maxLinks }: NetworkQuery,
  choose: (distances: Distances, directed: boolean, keep: Keep) => void,
): Network | undefined {
  const { size, values } = proximities;
  meter.spend(STEPS_PER_CELL * values.length);
  const distances = new Distances(proximities, toDistance);
  const directed = !isSymmetric(proximities);
  const cells: number[] = [];
  const cellOf = (a: number, b: number): number => (directed || a < b ? a * size + b : b * size + a);
  choose(distances, directed, (source, target) => cells.push(cellOf(source, target)) <= maxLinks);
  if (cells.length > maxLinks) return undefined;

  const toSimilarity = similarityOf(proximities);
  const sorted = Float64Array.from(cells).sort();
  const lengths = distances.overwrite(sorted.map((cell) => values[cell]));
  const links = Array.from(sorted, (cell, link) => ({
    source: Math.floor(cell / size),
    target: cell % size,
    weight: values[cell],
    distance: lengths[link],
    similarity: toSimilarity(values[cell]),
  }));
  return { size, directed, links };
}

/** Every link whose value lies within the bounds. */
export function fullNetwork(
  proximities: Proximities,
  meter: Meter,
  { min = -Infinity, max = Infinity, ...query }: NetworkQuery & { min?: number; max?: number },
): Network | undefined {
  const { size, values } = proximities;
  return networkOf(proximities, meter, query, (distances, directed, keep) => {
    for (let i = 0; i < size; i++) {
      const row = distances.row(i);
      for (let j = directed ? 0 : i + 1, cell = i * size + j; j < size; j++, cell++)
        if (row[j] < Infinity && values[cell] >= min && values[cell] <= max && !keep(i, j)) return;
    }
  });
}

/** Each node's number of links, in and out. */
export function nodeDegrees({ size, links }: Network): Uint32Array {
  const degrees = new Uint32Array(size);
  for (const { source, target } of links) {
    degrees[source]++;
    degrees[target]++;
  }
  return degrees;
}
