import { createRequire } from 'node:module';
import type { Meter } from '../../graph/meter.ts';

/** Which features enter, and whether their products do too. */
export interface Shape {
  features: readonly number[];
  products: boolean;
}

/** A logistic regression on standardised features. */
export interface Logistic extends Shape {
  means: number[];
  scales: number[];
  /** The intercept's first. */
  weights: Float64Array;
}

export interface Example {
  features: Float64Array;
  isRight: boolean;
  /** Known log odds to add: it corrects for how the examples were sampled. */
  offset: number;
}

/** In standard deviations. Products would run wild on a value far outside those seen in fitting. */
const REACH = 6;
const RIDGE = 30;
const MOST_ITERATIONS = 25;
/** Of the log likelihood, which the next Newton step would gain. */
const CLOSE_ENOUGH = 0.5;

function termCount({ features: { length }, products }: Shape): number {
  return 1 + length + (products ? (length * (length + 1)) / 2 : 0);
}

function writeTerms(
  { features, products, means, scales }: Omit<Logistic, 'weights'>,
  values: Float64Array,
  terms: Float64Array,
): void {
  let next = 0;
  terms[next++] = 1;
  for (let i = 0; i < features.length; i++)
    terms[next++] = Math.max(-REACH, Math.min(REACH, (values[features[i]] - means[i]) / scales[i]));
  for (let i = 1; products && i <= features.length; i++)
    for (let j = i; j <= features.length; j++) terms[next++] = terms[i] * terms[j];
}

/** Four sums at once, since each addition would otherwise wait for the last. Fitting spends most of its time here. */
function dot(a: Float64Array, b: Float64Array): number {
  let [s0, s1, s2, s3] = [0, 0, 0, 0];
  let i = 0;
  for (; i + 4 <= a.length; i += 4) {
    s0 += a[i] * b[i];
    s1 += a[i + 1] * b[i + 1];
    s2 += a[i + 2] * b[i + 2];
    s3 += a[i + 3] * b[i + 3];
  }
  for (; i < a.length; i++) s0 += a[i] * b[i];
  return s0 + s1 + s2 + s3;
}

export function logOddsOf(model: Logistic): (features: Float64Array) => number {
  const terms = new Float64Array(model.weights.length);
  return (features) => {
    writeTerms(model, features, terms);
    return dot(terms, model.weights);
  };
}

/** The term-by-term table, a column for each term, so that the Hessian is all dot products. */
function columnsOf(model: Omit<Logistic, 'weights'>, examples: readonly Example[]): Float64Array[] {
  const terms = new Float64Array(termCount(model));
  const columns = Array.from(terms, () => new Float64Array(examples.length));
  examples.forEach(({ features }, row) => {
    writeTerms(model, features, terms);
    for (let term = 0; term < terms.length; term++) columns[term][row] = terms[term];
  });
  return columns;
}

/** Newton's method with a ridge, halving any step that makes things worse. */
export function fitLogistic(examples: readonly Example[], shape: Shape, meter: Meter): Logistic {
  // Loaded only here, which keeps it out of every command's start.
  const { Matrix, solve } = createRequire(import.meta.url)('ml-matrix') as typeof import('ml-matrix');
  const mean = (value: (example: Example) => number): number =>
    examples.reduce((sum, example) => sum + value(example), 0) / examples.length;
  const means = shape.features.map((feature) => mean(({ features }) => features[feature]));
  const scales = shape.features.map(
    (feature, i) => Math.sqrt(mean(({ features }) => (features[feature] - means[i]) ** 2)) + 0.01,
  );
  const columns = columnsOf({ ...shape, means, scales }, examples);
  const ridge = (term: number): number => (term === 0 ? 1e-6 : RIDGE);

  const evaluate = (weights: Float64Array): { weights: Float64Array; chances: Float64Array; loss: number } => {
    const odds = Float64Array.from(examples, ({ offset }) => offset);
    columns.forEach((column, term) => {
      for (let row = 0; row < odds.length; row++) odds[row] += weights[term] * column[row];
    });
    const misfit = odds.reduce(
      (sum, z, row) => sum + Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z))) - (examples[row].isRight ? z : 0),
      0,
    );
    const penalty = weights.reduce((sum, weight, term) => sum + (ridge(term) * weight * weight) / 2, 0);
    return { weights, chances: odds.map((z) => 1 / (1 + Math.exp(-z))), loss: misfit + penalty };
  };

  let fit = evaluate(new Float64Array(columns.length).fill(-mean(({ offset }) => offset), 0, 1));
  for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
    meter.spend((examples.length * columns.length ** 2) / 4);
    const { weights, chances } = fit;
    const errors = chances.map((chance, row) => chance - Number(examples[row].isRight));
    const gradient = columns.map((column, term) => dot(column, errors) + ridge(term) * weights[term]);
    const hessian = new Matrix(columns.length, columns.length);
    const weighted = new Float64Array(examples.length);
    columns.forEach((column, i) => {
      for (let row = 0; row < weighted.length; row++) weighted[row] = column[row] * chances[row] * (1 - chances[row]);
      for (let j = 0; j <= i; j++) {
        const value = dot(weighted, columns[j]) + (i === j ? ridge(i) : 0);
        hessian.set(i, j, value).set(j, i, value);
      }
    });
    const step = solve(hessian, Matrix.columnVector(gradient)).to1DArray();
    for (let size = 1; size > 1e-3 && fit.weights === weights; size /= 2) {
      const tried = evaluate(weights.map((weight, term) => weight - size * step[term]));
      if (tried.loss < fit.loss) fit = tried;
    }
    if (
      fit.weights === weights ||
      gradient.reduce((sum, slope, term) => sum + slope * step[term], 0) / 2 < CLOSE_ENOUGH
    )
      break;
  }
  return { ...shape, means, scales, weights: fit.weights };
}
