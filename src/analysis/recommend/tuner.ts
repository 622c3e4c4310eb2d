// Chooses each method's settings on parts of the corpus that are held out.
import { countingSteps } from '../../graph/all-pairs.ts';
import { type Graph, graphOf } from '../../graph/graph.ts';
import type { Meter } from '../../graph/meter.ts';
import { range } from '../../graph/sorted.ts';
import { seededRandom } from '../random.ts';
import { buildModel } from './build.ts';
import { climb, type Ladders, startOf, type Tuned } from './climb.ts';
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
/** With fewer cases in all, the first settings are as good a guess as any. */
const FEWEST_CASES = 20;
/** Folds are added until they hide this many items, while a trial over them all stays cheap. */
const ENOUGH_HIDDEN = 20_000;
const TRIAL_COUNTING_STEPS = 4e7;
/** For one trial: the most given items to score, and the steps for EASE over all folds. */
const TRIAL_GIVEN = 80_000;
const TRIAL_EASE_STEPS = 1.5e8;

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

function foldsOf(graph: Graph, bytes: number): Fold[] {
  const count = Math.max(1, Math.min(PARTS, Math.floor(TRIAL_COUNTING_STEPS / (1 + countingSteps(graph)))));
  const folds: Fold[] = [];
  for (let hidden = 0; folds.length < count && hidden < ENOUGH_HIDDEN; ) {
    const split = holdOut(graph, { seed: SEED, fold: folds.length, mostCases: MOST_CASES });
    const asked = new Uint8Array(graph.counts.length);
    for (const one of split.cases) {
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
  private readonly found = new Map<SingleMethod, Tuned>();

  constructor(
    graph: Graph,
    private readonly meter: Meter,
    bytes: number,
  ) {
    const folds = foldsOf(sampleOf(graph), bytes);
    this.folds = folds.reduce((sum, { cases }) => sum + cases.length, 0) >= FEWEST_CASES ? folds : [];
  }

  tuned(method: SingleMethod): Tuned {
    if (this.folds.length === 0) return { settings: startOf(LADDERS[method]), ndcg: 0 };
    const tuned = this.found.get(method) ?? climb(LADDERS[method], (settings) => this.judge(method, settings));
    this.found.set(method, tuned);
    return tuned;
  }

  /** EASE with the settings that its paper lacks. It starts from the plain one, so it is never judged worse. */
  weightedEase(): Tuned {
    return climb(WEIGHTED_EASE, (settings) => this.judge('EASE', settings), this.tuned('EASE'));
  }

  private judge(method: SingleMethod, settings: Settings): number {
    const { folds, meter } = this;
    const easeSteps = TRIAL_EASE_STEPS / folds.length;
    let sum = 0;
    for (const { train, cases, room } of folds) {
      const model = buildModel(train, meter, { method, settings, room, easeSteps, coveredOnly: true });
      let given = 0;
      const some = cases.filter((one) => {
        given += one.given.length;
        return given - one.given.length < TRIAL_GIVEN;
      });
      sum += qualityOf(train, meter, { model, cases: some }).ndcg;
    }
    return sum / folds.length;
  }
}
