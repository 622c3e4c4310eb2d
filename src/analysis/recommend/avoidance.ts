// Which items signed LLR must not recommend.
import { type Graph, rowOf } from '../../graph/graph.ts';
import type { Meter } from '../../graph/meter.ts';
import { STRENGTHS } from '../measures.ts';

/** G² at p = 0.001. In a long history some item falls short of chance by luck, so a weak shortfall is no veto. */
const CLEAR_AVOIDANCE = 10.83;

/** For each unit, the given items that it holds, as a linked list. Link 0 ends a list. */
let firstLinks = new Uint32Array(0);
let links = { units: new Uint32Array(0), givens: new Uint32Array(0), nexts: new Uint32Array(0), size: 0 };

function linkUnits({ holders, counts, dates }: Graph, meter: Meter, given: readonly number[]): void {
  const size = given.reduce((sum, item) => sum + counts[item], 1);
  meter.spend(2 * size);
  for (let link = 1; link < links.size; link++) firstLinks[links.units[link]] = 0;
  if (firstLinks.length < dates.length) firstLinks = new Uint32Array(dates.length);
  if (links.units.length < size)
    links = {
      units: new Uint32Array(2 * size),
      givens: new Uint32Array(2 * size),
      nexts: new Uint32Array(2 * size),
      size,
    };
  links.size = size;
  const { units, givens, nexts } = links;
  for (let g = 0, link = 1; g < given.length; g++) {
    for (let h = holders.offsets[given[g]], end = holders.offsets[given[g] + 1]; h < end; h++, link++) {
      const unit = holders.ids[h];
      units[link] = unit;
      givens[link] = g;
      nexts[link] = firstLinks[unit];
      firstLinks[unit] = link;
    }
  }
}

/**
 * An item avoids the given ones if its signed ratios with them add up to less than 0, or if it clearly avoids any one.
 * The test is valid until the next is made.
 */
export function avoidanceOf(graph: Graph, meter: Meter, given: readonly number[]): (item: number) => boolean {
  linkUnits(graph, meter, given);
  const { counts, dates } = graph;
  const { givens, nexts } = links;
  const together = new Uint32Array(given.length);
  return (item) => {
    const units = rowOf(graph.holders, item);
    meter.spend(units.length + 8 * given.length);
    together.fill(0);
    for (let u = 0; u < units.length; u++)
      for (let link = firstLinks[units[u]]; link !== 0; link = nexts[link]) together[givens[link]]++;
    let sum = 0;
    for (let g = 0; g < given.length; g++) {
      const ratio = STRENGTHS.LLR(together[g], counts[given[g]], counts[item], dates.length);
      if (ratio < -CLEAR_AVOIDANCE) return true;
      sum += ratio;
    }
    return sum < 0;
  };
}
