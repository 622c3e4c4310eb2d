import type { Graph } from '../graph/graph.ts';
import type { Meter } from '../graph/meter.ts';
import { type MatrixQuery, matrix } from './matrix.ts';
import { type Network, type PathfinderQuery, pathfinder } from './pathfinder.ts';

/** In one go, so that a large slice's matrix is never held or handed on. */
export function sliceNetwork(
  graph: Graph,
  meter: Meter,
  query: Omit<MatrixQuery, 'columns'> & PathfinderQuery,
): Network {
  return pathfinder(
    { size: query.items.length, values: matrix(graph, meter, query), kind: 'SIMILARITY' },
    meter,
    query,
  );
}
