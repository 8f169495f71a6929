import { InputError } from '../../errors.js';
import { quote } from '../../tables/cells.js';
import type { DataSet } from './data/data-set.js';

/** `relative` is the squared error of logarithms. */
export const LOSSES = ['squared', 'relative'] as const;
export type Loss = (typeof LOSSES)[number];

/** What it takes to say how far a formula is from some rows. */
export type Measured = Pick<DataSet, 'target' | 'weights' | 'weighting' | 'loss'>;

/** Whether the loss is the ordinary squared error, in which all rows count alike. */
export const isPlain = ({ weights, loss }: Measured): boolean => !weights && loss !== 'relative';

/** The first value that keeps a column from having a logarithm, or one of its negative. */
const firstOfOtherSign = (values: Float64Array): number | undefined =>
  values.find((value) => value === 0 || value > 0 !== values[0] > 0);

export const allowsRelative = ({ target }: Measured): boolean => firstOfOtherSign(target) === undefined;

/** The same problem, with errors on its training rows measured by `loss`. */
export function withLoss<Problem extends { train: DataSet }>(problem: Problem, loss: Loss): Problem {
  const { train } = problem;
  if (loss === 'relative' && !allowsRelative(train)) {
    const odd = firstOfOtherSign(train.target);
    throw new InputError(
      `The relative loss needs a target of one sign that is never 0, and ${quote(train.targetName)} holds ${odd === 0 ? 0 : `both ${train.target[0]} and ${odd}`}. Use the squared loss.`,
    );
  }
  return { ...problem, train: { ...train, loss } };
}

/**
 * Each row's weight in least squares on the target itself, which for the relative loss holds to first order.
 * Their geometric mean is 1, so that every loss is in the target's unit, and the likelier has the smaller error.
 */
export function weightsOf(rows: Measured): Float64Array | undefined {
  if (isPlain(rows)) return undefined;
  const { target, weights, weighting, loss } = rows;
  // Error bars are in the target's unit under either loss.
  const isDivided = loss === 'relative' && weighting !== 'sigma';
  const raw = target.map((value, row) => (weights?.[row] ?? 1) / (isDivided ? value * value : 1));
  // As a float and a power of 2, the mean is the same on every JavaScript engine.
  const level = Math.fround(raw.reduce((sum, weight) => sum + Math.log2(weight), 0) / raw.length);
  const mean = Math.fround(2 ** (level % 1)) * 2 ** Math.trunc(level);
  return raw.map((weight) => weight / mean);
}

/** What each row adds to the loss, before it is squared. */
export function residualsOf(
  predictions: Float64Array,
  rows: Measured,
  weights: Float64Array | undefined = weightsOf(rows),
): Float64Array {
  return rows.target.map((value, row) => {
    const gap =
      rows.loss === 'relative' ? value * Math.log(value / predictions[row]) : value - predictions[row];
    return weights ? Math.sqrt(weights[row]) * gap : gap;
  });
}
