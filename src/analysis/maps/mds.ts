import type { Meter } from '../../graph/meter.ts';
import { seededRandom } from '../random.ts';
import { Distances, type ToDistance } from './distances.ts';
import { noTies, pathLengths, tie } from './layout/path-lengths.ts';
import type { Points } from './layout/points.ts';
import { leastStress, leastStressSteps } from './layout/stress.ts';
import type { Proximities } from './proximities.ts';
import { sortedSpokes } from './spokes.ts';

export interface MdsQuery {
  toDistance: ToDistance;
  seed: number;
}

export interface Mds extends Points {
  /** Kruskal's stress-1, over the pairs that have a link. */
  stress: number;
}

/** Paths between items with no link follow each item's shortest links. */
const LINKS_PER_ITEM = 6;
/** Enough to keep unlinked items apart, and too little to bend the known distances much. */
const GUESS_WEIGHT = 0.05;

/** The mean of the two directions, or the one that has a link, as a share of the longest. */
function undirected(size: number, distances: Float64Array): { known: Float64Array; longest: number } {
  const known = new Float64Array(distances.length).fill(Infinity);
  let longest = 0;
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < i; j++) {
      const [there, back] = [distances[i * size + j], distances[j * size + i]];
      const length = there + back < Infinity ? (there + back) / 2 : Math.min(there, back);
      known[i * size + j] = known[j * size + i] = length;
      if (length < Infinity && length > longest) longest = length;
    }
  }
  longest ||= 1;
  return { known: known.map((length) => length / longest), longest };
}

/** No link means far, not unknown: as far as a path is long, and no nearer than any link. With no path, farther still. */
function guessedDistances(size: number, known: Float64Array, meter: Meter): Float64Array {
  const ties = noTies(size);
  sortedSpokes(new Distances({ size, values: known, kind: 'DISTANCE' }, 'RECIPROCAL'), meter).forEach(
    ({ targets, lengths }, item) => {
      for (let k = 0; k < Math.min(LINKS_PER_ITEM, targets.length); k++) tie(ties, item, targets[k], lengths[k]);
    },
  );
  const paths = pathLengths(ties, meter);
  const farthest = paths.reduce((most, length) => (length < Infinity && length > most ? length : most), 1);
  return paths.map((length) => Math.max(1, length < Infinity ? length : farthest + 1));
}

function stressOf(size: number, known: Float64Array, { x, y }: Points): number {
  let misfit = 0;
  let squares = 0;
  for (let i = 0; i < size; i++) {
    for (let j = 0, cell = i * size; j < i; j++, cell++) {
      if (known[cell] === Infinity) continue;
      const squared = (x[i] - x[j]) * (x[i] - x[j]) + (y[i] - y[j]) * (y[i] - y[j]);
      misfit += (Math.sqrt(squared) - known[cell]) ** 2;
      squares += known[cell] ** 2;
    }
  }
  return squares > 0 ? Math.sqrt(misfit / squares) : 0;
}

/** Metric multidimensional scaling in the plane, in the units of the distances. */
export function mds(proximities: Proximities, meter: Meter, { toDistance, seed }: MdsQuery): Mds {
  const { size } = proximities;
  meter.require(leastStressSteps(size));
  meter.spend(20 * size ** 2);
  const { known, longest } = undirected(size, new Distances(proximities, toDistance).whole());
  const hasGaps = known.some((length, cell) => length === Infinity && cell % (size + 1) !== 0);
  const targets = hasGaps ? guessedDistances(size, known, meter) : new Float64Array(known.length);
  const weights = new Float32Array(known.length);
  for (let cell = 0; cell < known.length; cell++) {
    weights[cell] = known[cell] < Infinity ? 1 : GUESS_WEIGHT;
    if (known[cell] < Infinity) targets[cell] = known[cell];
  }
  for (let cell = 0; cell < known.length; cell += size + 1) targets[cell] = weights[cell] = 0;

  const points = leastStress({ size, targets, weights }, meter, seededRandom(seed));
  const [x, y] = [points.x, points.y].map((axis) => axis.map((value) => value * longest));
  return { x, y, stress: stressOf(size, known, points) };
}
