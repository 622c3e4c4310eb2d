import { type Mask, passes } from '../graph/filter.ts';
import { type Graph, rowOf } from '../graph/graph.ts';
import type { Meter } from '../graph/meter.ts';
import { PairCounter, type Row } from '../graph/pair-counter.ts';
import type { Literature } from './literature.ts';
import { isUnitMeasure, type Measure, strength, type TableMeasure } from './measures.ts';

/** Whether links lead out of the source or into it. Only CONFIDENCE and PRECEDES can tell. */
export type Direction = 'out' | 'in';

/** Reads the links of one source at a time, under any measure. */
export class Links {
  private readonly counter: PairCounter;
  private readonly itemCounts: Uint32Array;
  private readonly unitCount: number;
  private readonly unitSums: Float64Array | undefined;
  private sourceCount = 0;
  private inward = false;

  constructor(
    private readonly graph: Graph,
    private readonly meter: Meter,
    private readonly measure: Measure,
  ) {
    this.counter = new PairCounter(graph, meter);
    this.itemCounts = graph.counts;
    this.unitCount = graph.dates.length;
    this.unitSums = isUnitMeasure(measure) ? new Float64Array(graph.counts.length) : undefined;
  }

  /** Makes an item or a literature the source, and returns the items that occur with it. */
  of(source: number | Literature, direction: Direction = 'out'): Row {
    const literature =
      typeof source === 'number' ? { items: [source], units: rowOf(this.graph.holders, source) } : source;
    const { items, units } = literature;
    const isWholeItem = items.length === 1 && units.length === this.itemCounts[items[0]];
    const row = isWholeItem ? this.counter.row(items[0]) : this.counter.count(units, items);
    this.sourceCount = units.length;
    this.inward = direction === 'in';
    if (this.unitSums) this.weighUnits(this.unitSums, literature, row);
    return row;
  }

  /** The strength of the link between the source and an item with which it shares `both` units. */
  strength(item: number, both: number): number {
    if (this.unitSums) return both === 0 ? 0 : this.unitSums[item];
    const itemCount = this.itemCounts[item];
    const first = this.inward ? itemCount : this.sourceCount;
    const second = this.inward ? this.sourceCount : itemCount;
    return strength(this.measure as TableMeasure, both, first, second, this.unitCount);
  }

  private weighUnits(sums: Float64Array, { items, units }: Literature, row: Row): void {
    const sources = new Set(items);
    for (const item of row.ids) sums[item] = 0;
    for (const item of items) sums[item] = 0;
    for (const unit of units) {
      const members = rowOf(this.graph.members, unit);
      this.meter.spend(10 + members.length);
      if (this.measure === 'FRACTIONAL') {
        if (members.length > 1) for (const item of members) sums[item] += 1 / (members.length - 1);
      } else {
        const mention = members.findIndex((item) => sources.has(item));
        for (const item of this.inward ? members.subarray(0, mention) : members.subarray(mention + 1)) sums[item]++;
      }
    }
  }
}

/** What a link of a chain must be. */
export interface LinkRules {
  measure: Measure;
  minLinkCount: number;
  /** The items that may stand between the ends. */
  via?: Mask;
}

/** One source's links, by item. */
export interface Leg {
  /** The items that the rules let it link to, ascending. */
  items: Uint32Array;
  /** Shared units, for every item. */
  counts: Uint32Array;
  /** Above 0 for those in `items`, and 0 for the rest. */
  strengths: Float64Array;
}

export function legOf(
  graph: Graph,
  meter: Meter,
  source: number | Literature,
  rules: LinkRules,
  direction?: Direction,
): Leg {
  meter.spend(graph.counts.length);
  const links = new Links(graph, meter, rules.measure);
  const row = links.of(source, direction);
  const counts = new Uint32Array(graph.counts.length);
  const strengths = new Float64Array(graph.counts.length);
  const items: number[] = [];
  for (let i = 0; i < row.ids.length; i++) {
    const item = row.ids[i];
    counts[item] = row.counts[i];
    if (counts[item] < rules.minLinkCount || !passes(rules.via, item)) continue;
    const value = links.strength(item, counts[item]);
    if (!(value > 0)) continue;
    strengths[item] = value;
    items.push(item);
  }
  // In a fixed order, sums of floats come out the same however the row was counted.
  return { items: Uint32Array.from(items).sort(), counts, strengths };
}
