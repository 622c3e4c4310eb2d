import { type Mask, passes } from '../graph/filter.ts';
import type { Graph } from '../graph/graph.ts';
import type { Meter } from '../graph/meter.ts';
import { PairCounter } from '../graph/pair-counter.ts';

export interface PathRules {
  /** The items that may stand between the ends. */
  via?: Mask;
  minLinkCount: number;
}

/** A search from one item that advances a level at a time. */
export class BreadthFirst {
  /** Each item's distance plus 1, so that fresh zeroed memory means "not reached". */
  readonly marks: Uint32Array;
  /** The items of the last level through which a chain may go on. */
  frontier: number[];
  level = 0;
  private readonly seenUnits: Uint8Array;
  private readonly counter: PairCounter;

  constructor(
    private readonly graph: Graph,
    private readonly meter: Meter,
    private readonly rules: PathRules,
    start: number,
  ) {
    meter.spend(graph.counts.length + graph.dates.length / 4);
    this.marks = new Uint32Array(graph.counts.length);
    this.seenUnits = new Uint8Array(graph.dates.length);
    this.counter = new PairCounter(graph, meter);
    this.marks[start] = 1;
    this.frontier = [start];
  }

  /** Returns every item first reached at the new level. */
  advance(): number[] {
    this.level++;
    const reached: number[] = [];
    for (const item of this.frontier) {
      if (this.rules.minLinkCount > 1 || this.graph.supplied) this.followPairs(item, reached);
      else this.followUnits(item, reached);
    }
    const { via } = this.rules;
    this.frontier = via ? reached.filter((item) => passes(via, item)) : reached;
    return reached;
  }

  /** Where any shared unit makes a link, each unit is opened once and no pair is counted. */
  private followUnits(item: number, reached: number[]): void {
    const { holders, members } = this.graph;
    const { marks, seenUnits } = this;
    const mark = this.level + 1;
    let steps = this.graph.counts[item];
    for (let h = holders.offsets[item], last = holders.offsets[item + 1]; h < last; h++) {
      const unit = holders.ids[h];
      if (seenUnits[unit] === 1) continue;
      seenUnits[unit] = 1;
      const end = members.offsets[unit + 1];
      steps += end - members.offsets[unit];
      for (let m = members.offsets[unit]; m < end; m++) {
        const other = members.ids[m];
        if (marks[other] !== 0) continue;
        marks[other] = mark;
        reached.push(other);
      }
    }
    this.meter.spend(steps);
  }

  private followPairs(item: number, reached: number[]): void {
    const { ids, counts } = this.counter.row(item);
    for (let i = 0; i < ids.length; i++) {
      if (counts[i] < this.rules.minLinkCount || this.marks[ids[i]] !== 0) continue;
      this.marks[ids[i]] = this.level + 1;
      reached.push(ids[i]);
    }
  }
}
