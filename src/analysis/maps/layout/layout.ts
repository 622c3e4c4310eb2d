import { packSiblings } from 'd3-hierarchy';
import type { Meter } from '../../../graph/meter.ts';
import { range } from '../../../graph/sorted.ts';
import { type Random, seededRandom } from '../../random.ts';
import type { Link, Network } from '../network.ts';
import { noTies, pathLengths, tie } from './path-lengths.ts';
import type { Points } from './points.ts';
import { leastStress, leastStressSteps } from './stress.ts';

/** A connected part of a network, and the links that shape it. */
interface Part {
  nodes: number[];
  links: Link[];
}

/** With all its links, a dense network would be drawn as a ball. */
const LINKS_PER_NODE = 3;
const GAP_AROUND_PART = 0.6;

/** A link shapes the layout if it is among a node's shortest, or joins what shorter ones leave apart. */
function partsOf({ size, links }: Network): Part[] {
  const parents = range(0, size);
  const rootOf = (node: number): number => {
    while (parents[node] !== node) node = parents[node] = parents[parents[node]];
    return node;
  };
  const seen = new Uint32Array(size);
  const shaping = links
    .toSorted((a, b) => a.distance - b.distance)
    .filter(({ source, target }) => {
      const [a, b] = [rootOf(source), rootOf(target)];
      parents[a] = b;
      return Math.min(seen[source]++, seen[target]++) < LINKS_PER_NODE || a !== b;
    });

  const parts: Part[] = Array.from({ length: size }, () => ({ nodes: [], links: [] }));
  for (let node = 0; node < size; node++) parts[rootOf(node)].nodes.push(node);
  for (const link of shaping) parts[rootOf(link.source)].links.push(link);
  return parts.filter(({ nodes }) => nodes.length > 0).sort((a, b) => b.nodes.length - a.nodes.length);
}

/** Kamada and Kawai's: nodes lie as far apart as the paths between them are long. */
function layOutPart({ nodes, links }: Part, meter: Meter, random: Random): Points {
  const size = nodes.length;
  const places = new Map(nodes.map((node, place) => [node, place]));
  const ends = links.map(({ source, target }) => [places.get(source), places.get(target)] as [number, number]);
  const degrees = new Uint32Array(size);
  for (const end of ends.flat()) degrees[end]++;
  const ties = noTies(size);
  // A hub's neighbours need a wider ring, and two hubs room for both of theirs.
  const ring = (node: number): number => Math.sqrt(degrees[node] - 1) / 2;
  for (const [a, b] of ends) tie(ties, a, b, 0.5 + ring(a) + ring(b));

  const targets = pathLengths(ties, meter);
  const weights = new Float32Array(targets.length);
  for (let cell = 0; cell < targets.length; cell++)
    weights[cell] = targets[cell] && 1 / (targets[cell] * targets[cell]);
  return leastStress({ size, targets, weights }, meter, random);
}

/** Lays out each part by itself, and packs them around the largest. A link is about 1 long, more at a hub. */
export function layout(network: Network, meter: Meter): Points {
  meter.spend(100 * (network.size + network.links.length));
  const parts = partsOf(network);
  meter.require(parts.reduce((sum, { nodes }) => sum + leastStressSteps(nodes.length), 0));
  const random = seededRandom(1);
  const discs = packSiblings(
    parts.map((part) => {
      const points = layOutPart(part, meter, random);
      const radius = points.x.reduce((most, x, i) => Math.max(most, Math.hypot(x, points.y[i])), 0);
      return { part, points, r: radius + GAP_AROUND_PART };
    }),
  );
  const all = { x: new Float64Array(network.size), y: new Float64Array(network.size) };
  for (const { part, points, x, y } of discs) {
    part.nodes.forEach((node, place) => {
      all.x[node] = x + points.x[place];
      all.y[node] = y + points.y[place];
    });
  }
  return all;
}
