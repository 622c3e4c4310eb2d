// Tunes a recommender on held-out parts of a corpus, then fits it on all of it.
import { UserError } from '../../corpus/errors.ts';
import type { Mask } from '../../graph/filter.ts';
import type { Graph } from '../../graph/graph.ts';
import type { Meter } from '../../graph/meter.ts';
import { fitAuto } from './auto.ts';
import { buildModel } from './build.ts';
import { visiblePart } from './hold-out.ts';
import type { Method, RecommenderModel } from './model.ts';
import { Tuner } from './tuner.ts';

export interface FitQuery {
  method: Method;
  /** The others are neither evidence nor recommended. */
  visible?: Mask;
  /** For the model, and for the tables and matrices that any one step of fitting holds. */
  maxBytes: number;
}

/** The lists by item that a model has even with no weights at all. */
const LEAST_BYTES_PER_ITEM = 24;

/** Fits any method to one graph, tuning each only once. */
export function fitterOf(graph: Graph, meter: Meter, bytes: number): (method: Method) => RecommenderModel {
  const least = LEAST_BYTES_PER_ITEM * (graph.counts.length + 1);
  if (bytes < least) {
    const [need, limit] = [least, Math.max(0, Math.floor(bytes))].map((n) => n.toLocaleString('en-US'));
    throw new UserError(
      'LIMIT_EXCEEDED',
      `A recommender for these items needs ${need} bytes; there is room for ${limit}. Allow more memory.`,
    );
  }
  let tuner: Tuner | undefined;
  const room = { bytes, shared: true };
  return (method) => {
    if (method === 'POPULAR') return buildModel(graph, meter, { method, settings: {}, room });
    tuner ??= new Tuner(graph, meter, bytes);
    if (method === 'AUTO') return fitAuto(graph, meter, tuner, room);
    return buildModel(graph, meter, { method, settings: tuner.tuned(method).settings, room });
  };
}

export function fitRecommender(graph: Graph, meter: Meter, { method, visible, maxBytes }: FitQuery): RecommenderModel {
  const seen = visiblePart(graph, visible);
  if (!visible || seen === graph) return fitterOf(graph, meter, maxBytes)(method);
  const model = fitterOf(seen, meter, maxBytes - visible.length)(method);
  const shared = new Uint8Array(new SharedArrayBuffer(visible.length));
  shared.set(visible);
  return { ...model, visible: shared, bytes: model.bytes + shared.length };
}
