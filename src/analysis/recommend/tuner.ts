// Chooses each method's settings on parts of the corpus that are held out.
import { countingSteps } from '../../graph/all-pairs.ts';
import { type Graph, graphOf } from '../../graph/graph.ts';
import type { Meter } from '../../graph/meter.ts';
import { range } from '../../graph/sorted.ts';
import { seededRandom } from '../random.ts';
import { buildModel } from './build.ts';
import { climb, type Ladders, startOf } from './climb.ts';
import { holdOut, PARTS, type Split, shuffled } from './hold-out.ts';
import type { Room, Settings, SingleMethod } from './model.ts';
import { qualityOf } from './quality.ts';

const neighbors = { rungs: [10, 30, 100, 300, 1000], start: 100 };
const penalty = { rungs: [1, 3, 10, 25, 50, 100, 200, 400, 800, 1600, 4000, 10_000, 30_000], start: 200 };

const LADDERS: Record<SingleMethod, Ladders> = {
  POPULAR: {},
  COSINE: { shrink: { rungs: [0, 10, 30, 100, 300, 1000, 5000], start: 30 }, neighbors },
  LLR: { neighbors },
  RP3BETA: {
    beta: { rungs: [0, 0.15, 0.3, 0.45, 0.6, 0.8], start: 0.3 },
    alpha: { rungs: [0, 0.25, 0.5, 0.75, 1, 1.25], start: 0.75 },
    neighbors,
  },
  EASE: { penalty },
};

const WEIGHTED_EASE: Ladders = {
  sizeDamping: { rungs: [0, 0.35, 0.7, 1, 1.4], start: 0 },
  penaltyGrowth: { rungs: [-0.25, 0, 0.25, 0.5, 0.75, 1], start: 0 },
  penalty,
};

const SEED = 1;
/** A larger corpus is tuned on a sample of its units. */
const MOST_UNITS = 200_000;
const MOST_COUNTING_STEPS = 3e8;
const MOST_CASES = 6000;
/** Of all cases' items together. It makes the cases fewer where units are large. */
const MOST_CASE_ITEMS = 150_000;
/** With fewer cases in all, the first settings are as good a guess as any. */
const FEWEST_CASES = 20;
/** Folds are added until they hide this many items, while a trial over them all stays cheap. */
const ENOUGH_HIDDEN = 20_000;
const TRIAL_COUNTING_STEPS = 4e7;
/** The neighbour methods have more settings to try, and pay more for each pair. */
const NEIGHBOR_COUNTING_STEPS = 5e6;
/** For one trial of EASE, over all folds. */
const TRIAL_EASE_STEPS = 1.5e8;

export interface Tuned {
  settings: Settings;
  /** Over all the folds. */
  ndcg: number;
}

export interface Fold extends Split {
  room: Room;
}

function sampleOf(graph: Graph): Graph {
  const units = graph.dates.length;
  const size = Math.min(MOST_UNITS, Math.ceil((units * MOST_COUNTING_STEPS) / (1 + countingSteps(graph))));
  if (size >= units) return graph;
  const chosen = shuffled(range(0, units), seededRandom(SEED)).slice(0, size).sort();
  return graphOf(graph, chosen, { count: graph.counts.length });
}

function foldsWithin(steps: number, graph: Graph): number {
  return Math.max(1, Math.min(PARTS, Math.floor(steps / (1 + countingSteps(graph)))));
}

function foldsOf(graph: Graph, bytes: number): Fold[] {
  const count = foldsWithin(TRIAL_COUNTING_STEPS, graph);
  const mostCases = Math.min(
    MOST_CASES,
    Math.ceil((MOST_CASE_ITEMS * graph.dates.length) / (1 + graph.members.ids.length)),
  );
  const folds: Fold[] = [];
  for (let hidden = 0; folds.length < count && hidden < ENOUGH_HIDDEN; ) {
    const split = holdOut(graph, { seed: SEED, fold: folds.length, mostCases, mostSmallCases: MOST_CASES / 4 });
    const asked = new Uint8Array(graph.counts.length);
    for (const one of [...split.cases, ...split.smallCases]) {
      hidden += one.hidden.length;
      for (const item of one.given) asked[item] = 1;
    }
    folds.push({ ...split, room: { bytes, asked } });
  }
  return folds.filter(({ cases }) => cases.length > 0);
}

/** It remembers what it has found, so that several methods can share the work. */
export class Tuner {
  /** None where the corpus is too small to tune on. */
  readonly folds: Fold[];
  private readonly sample: Graph;
  private readonly trials = new Map<string, number>();

  constructor(
    graph: Graph,
    private readonly meter: Meter,
    bytes: number,
  ) {
    this.sample = sampleOf(graph);
    const folds = foldsOf(this.sample, bytes);
    this.folds = folds.reduce((sum, { cases }) => sum + cases.length, 0) >= FEWEST_CASES ? folds : [];
  }

  untuned(method: SingleMethod): Tuned {
    const settings = startOf(LADDERS[method]);
    return { settings, ndcg: this.judge(method, settings) };
  }

  tuned(method: SingleMethod): Tuned {
    const folds =
      method === 'EASE' ? this.folds : this.folds.slice(0, foldsWithin(NEIGHBOR_COUNTING_STEPS, this.sample));
    const settings = climb(LADDERS[method], (trial) => this.judge(method, trial, folds));
    return { settings, ndcg: this.judge(method, settings) };
  }

  /** EASE with the settings that its paper lacks. It starts from the plain one, so it is never judged worse. */
  weightedEase(): Tuned {
    const settings = climb(WEIGHTED_EASE, (trial) => this.judge('EASE', trial), this.tuned('EASE').settings);
    return { settings, ndcg: this.judge('EASE', settings) };
  }

  private judge(method: SingleMethod, settings: Settings, folds = this.folds): number {
    const { meter, trials } = this;
    const easeSteps = TRIAL_EASE_STEPS / this.folds.length;
    // A setting of 0 is the same as none.
    const name = JSON.stringify([method, Object.entries(settings).filter(([, value]) => value !== 0)]);
    return folds.reduce((mean, { train, cases, room }, fold) => {
      const recipe = { method, settings, room, easeSteps, coveredOnly: true };
      const ndcg =
        trials.get(name + fold) ?? qualityOf(train, meter, { model: buildModel(train, meter, recipe), cases }).ndcg;
      trials.set(name + fold, ndcg);
      return mean + ndcg / folds.length;
    }, 0);
  }
}
