import type { Graph } from '../../graph/graph.ts';
import type { Meter } from '../../graph/meter.ts';
import { type Background, featuresFrom } from './features.ts';
import { type Logistic, logOddsOf } from './logistic.ts';

/** The LEARNED ranking of one graph. */
export interface Model {
  logistic: Logistic;
  background: Background;
}

const STEPS_PER_PREDICTION = 200;

/** By item: the log odds of sharing a unit with the start by the time the corpus has doubled. */
export function predict(
  graph: Graph,
  meter: Meter,
  model: Model,
  from: readonly number[],
  items: readonly number[],
): Float64Array {
  meter.spend(STEPS_PER_PREDICTION * items.length);
  const features = featuresFrom(graph, meter, model.background, from);
  const logOdds = logOddsOf(model.logistic);
  const scores = new Float64Array(graph.counts.length);
  for (const item of items) scores[item] = logOdds(features.of(item));
  return scores;
}
