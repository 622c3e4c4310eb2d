import type { Meter } from '../../graph/meter.ts';
import { distancesOf, isSymmetric, type Proximities, similarityOf, type ToDistance } from './proximities.ts';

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

/** A matrix as lengths, with Infinity for no link. */
export interface Lengths {
  size: number;
  distances: Float64Array;
  directed: boolean;
}

const STEPS_PER_CELL = 2;

/** The network of the links that `choose` keeps. */
export function networkOf(
  proximities: Proximities,
  meter: Meter,
  { toDistance, maxLinks }: NetworkQuery,
  choose: (lengths: Lengths, keep: Keep) => void,
): Network | undefined {
  const { size, values } = proximities;
  meter.spend(STEPS_PER_CELL * values.length);
  const distances = distancesOf(proximities, toDistance);
  const directed = !isSymmetric(size, distances);
  const cells: number[] = [];
  const cellOf = (a: number, b: number): number => (directed || a < b ? a * size + b : b * size + a);
  choose({ size, distances, directed }, (source, target) => cells.push(cellOf(source, target)) <= maxLinks);
  if (cells.length > maxLinks) return undefined;

  const toSimilarity = similarityOf(proximities);
  const links = Array.from(Float64Array.from(cells).sort(), (cell) => ({
    source: Math.floor(cell / size),
    target: cell % size,
    weight: values[cell],
    distance: distances[cell],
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
  const { values } = proximities;
  return networkOf(proximities, meter, query, ({ size, distances, directed }, keep) => {
    for (let i = 0; i < size; i++) {
      for (let j = directed ? 0 : i + 1, cell = i * size + j; j < size; j++, cell++)
        if (distances[cell] < Infinity && values[cell] >= min && values[cell] <= max && !keep(i, j)) return;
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
