import type { Graph } from '../graph/graph.ts';
import type { Meter } from '../graph/meter.ts';
import { itemCountOf, unitCountOf } from '../graph/supplied.ts';
import { sharedCount, unitsHolding } from './evidence.ts';
import { Links } from './links.ts';
import { isUnitMeasure, type Measure, STRENGTHS } from './measures.ts';

/** One cell of the matrix, from the two items' shared units alone. */
export function pairStrength(
  graph: Graph,
  meter: Meter,
  { a, b, measure }: { a: number; b: number; measure: Measure },
): number {
  if (!isUnitMeasure(measure))
    return STRENGTHS[measure](
      sharedCount(graph, meter, { a, b }),
      itemCountOf(graph, a),
      itemCountOf(graph, b),
      unitCountOf(graph),
    );
  if (graph.supplied) return NaN;
  const units = unitsHolding(graph, meter, { items: [a, b] });
  const links = new Links(graph, meter, measure);
  links.of({ items: [a], units });
  return links.strength(b, units.length);
}
