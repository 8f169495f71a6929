import type { DataSet } from './data/data-set.js';
import { evaluate } from './formula/evaluate.js';
import { type Formula, operationsOf, rpnOf, sizeOf } from './formula/formula.js';
import { Code } from './kernel/code.js';
import { Machine, type Rows } from './kernel/machine.js';
import { spreadOf } from './moments.js';
import { formulaText } from './notation/text.js';
import type { Setup } from './setup.js';

/** Scoring a formula on more rows than these takes long enough to be worth avoiding. */
export const MANY_ROWS = 20_000;
const BLOCK_ROWS = 1536;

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

/** The same for several formulas. On many rows it uses the kernel, which agrees to about 14 digits. */
function errorsOf(formulas: readonly Formula[], rows: DataSet): number[] {
  const { inputs, target, variables } = rows;
  if (target.length <= MANY_ROWS) return formulas.map((formula) => errorOf(formula, rows));
  const blockAt = (from: number): Rows => ({
    inputs: inputs.map((column) => column.subarray(from, from + BLOCK_ROWS)),
    target: target.subarray(from, from + BLOCK_ROWS),
  });
  const codes = formulas.map((formula) => Code.of(formula, variables));
  const machine = new Machine(blockAt(0), Math.max(1, ...codes.map(({ length }) => length)), 0);
  const squares = codes.map(() => 0);
  for (let from = 0; from < target.length; from += BLOCK_ROWS) {
    machine.load(blockAt(from));
    for (const [index, code] of codes.entries())
      squares[index] += machine.errorOf(machine.run(code, code.length - 1)) ** 2 * machine.kernel.rows;
  }
  // The kernel has no value for the sine of a huge number, but the printed formula has.
  return squares.map((sum, index) =>
    sum < Infinity ? Math.sqrt(sum / target.length) : errorOf(formulas[index], rows),
  );
}

function scoresOf(formulas: readonly Formula[], rows: DataSet): { error: number; r2: number }[] {
  const spread = spreadOf(rows.target);
  return errorsOf(formulas, rows).map((error) => ({ error, r2: 1 - (error / spread) ** 2 }));
}

const finiteOrNull = (value: number): number | null => (Number.isFinite(value) ? value : null);

/** Formulas with their scores, exactly as they are printed. */
export function answersOf(
  formulas: readonly Formula[],
  { train, test }: Pick<Setup, 'train' | 'test'>,
): RegressionBest[] {
  const trained = scoresOf(formulas, train);
  const tested = test && scoresOf(formulas, test);
  return formulas.map((formula, index) => ({
    expression: formulaText(formula, train),
    rpn: rpnOf(formula),
    error: trained[index].error,
    operations: operationsOf(formula),
    size: sizeOf(formula),
    r2: trained[index].r2,
    ...(tested && { testError: finiteOrNull(tested[index].error), testR2: finiteOrNull(tested[index].r2) }),
  }));
}

export function answerOf(formula: Formula, rows: Pick<Setup, 'train' | 'test'>): RegressionBest {
  return answersOf([formula], rows)[0];
}
