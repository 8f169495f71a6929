import type { DataSet } from './data/data-set.js';
import { evaluate } from './formula/evaluate.js';
import { type Formula, operationsOf, rpnOf, sizeOf } from './formula/formula.js';
import { spreadOf } from './moments.js';
import { formulaText } from './notation/text.js';
import type { Setup } from './setup.js';

/** A run's `best`, and each row of a front. */
export interface RegressionBest {
  expression: string;
  rpn: string;
  /** The root mean squared error on the training rows, in the target's unit. */
  error: number;
  operations: number;
  /** Every node, weights and constants too. */
  size: number;
  r2: number;
  /** Absent without test rows, and null where the formula has no finite value on one of them. */
  testError?: number | null;
  testR2?: number | null;
}

export function predictionsOf(formula: Formula, rows: DataSet): Float64Array {
  return evaluate(formula, (name) => rows.inputs[rows.variables.indexOf(name)], rows.target.length);
}

/** The root mean squared error, or Infinity where the formula is undefined on a row. */
export function errorOf(formula: Formula, rows: DataSet): number {
  const predictions = predictionsOf(formula, rows);
  const { target } = rows;
  let sum = 0;
  for (let row = 0; row < predictions.length; row++)
    sum += (predictions[row] - target[row]) * (predictions[row] - target[row]);
  return sum < Infinity ? Math.sqrt(sum / predictions.length) : Infinity;
}

const r2Of = (error: number, { target }: DataSet): number => 1 - (error / spreadOf(target)) ** 2;
const finiteOrNull = (value: number): number | null => (Number.isFinite(value) ? value : null);

/** A formula with its scores, exactly as it is printed. */
export function answerOf(formula: Formula, { train, test }: Pick<Setup, 'train' | 'test'>): RegressionBest {
  const error = errorOf(formula, train);
  const answer = {
    expression: formulaText(formula, train),
    rpn: rpnOf(formula),
    error,
    operations: operationsOf(formula),
    size: sizeOf(formula),
    r2: r2Of(error, train),
  };
  if (!test) return answer;
  const testError = errorOf(formula, test);
  return { ...answer, testError: finiteOrNull(testError), testR2: finiteOrNull(r2Of(testError, test)) };
}
