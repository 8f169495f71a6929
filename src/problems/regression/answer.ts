import { operationsIn, toRpn } from '../../engine/program-tree.js';
import { type Categories, inputNamed } from './data/categories.js';
import type { DataSet } from './data/data-set.js';
import type { Parameter } from './fitting/uncertainty.js';
import { evaluate, type Formula, isNumber, parseFormula, sizeOf, variablesOf } from './formula/formula.js';
import { formulaText } from './formula/notation.js';
import { Code } from './kernel/code.js';
import { Machine } from './kernel/machine.js';
import { type Measured, residualsOf, weightsOf } from './loss.js';
import { DATA_ROUNDING, type Setup, type Split, spreadOf, toleranceOf } from './setup.js';

/** Scoring a formula on this many rows takes long enough to be worth avoiding. */
export const MANY_ROWS = 20_000;
/** The search drops digits of its constants that change the error by less than this share. */
export const SAME_ERROR = 1e-6;
const BLOCK_ROWS = 1536;

/** A run's `best`, and each row of a front. */
export interface RegressionBest {
  expression: string;
  rpn: string;
  /** The root mean squared error on the training rows, in the target's unit. */
  error: number;
  /** The same with each row weighed as the loss and the weights say. Absent where all rows count alike. */
  weightedError?: number;
  operations: number;
  /** Every node, weights and constants too. */
  size: number;
  r2: number;
  /** Absent without test rows, and null where the formula has no finite value on one of them. */
  testError?: number | null;
  testR2?: number | null;
  /** The file's own name of each variable in `rpn` that is spelled otherwise there. */
  names?: Record<string, string>;
  /** The fitted numbers with their standard errors, in a run's `best` alone. */
  parameters?: Parameter[];
  /** The values of the table's text columns, where the formula uses one. */
  categories?: Categories;
}

/** The error that the search minimised. */
export const lossOf = ({ error, weightedError = error }: RegressionBest): number => weightedError;

export function predictionsOf(formula: Formula, rows: Pick<DataSet, 'variables' | 'inputs'>): Float64Array {
  return evaluate(formula, (name) => rows.inputs[rows.variables.indexOf(name)], rows.inputs[0].length);
}

/** The root mean square of what each row adds to the loss, or Infinity where the formula is undefined on one. */
export function lossOn(
  formula: Formula,
  rows: Pick<DataSet, 'variables' | 'inputs'> & Measured,
  weights?: Float64Array,
): number {
  const error = spreadOf(residualsOf(predictionsOf(formula, rows), rows, weights), undefined, 0);
  return Number.isNaN(error) ? Infinity : error;
}

/** The same where all rows count alike. */
export function errorOf(formula: Formula, { variables, inputs, target }: DataSet): number {
  return lossOn(formula, { variables, inputs, target });
}

/** The same for several formulas. On many rows it uses the kernel, which agrees to about 14 digits. */
function errorsOf(formulas: readonly Formula[], rows: DataSet): number[] {
  const { inputs, target, variables } = rows;
  if (target.length < MANY_ROWS) return formulas.map((formula) => errorOf(formula, rows));
  const blockAt = (from: number): DataSet => ({
    names: rows.names,
    variables,
    targetName: rows.targetName,
    inputs: inputs.map((column) => column.subarray(from, from + BLOCK_ROWS)),
    target: target.subarray(from, from + BLOCK_ROWS),
  });
  const codes = formulas.map((formula) => Code.of(formula, variables));
  const machine = new Machine(blockAt(0), Math.max(1, ...codes.map(({ length }) => length)), 0);
  const squares = codes.map(() => 0);
  for (let from = 0; from < target.length; from += BLOCK_ROWS) {
    const block = blockAt(from);
    machine.load(block);
    for (const [index, code] of codes.entries()) {
      if (squares[index] === Infinity) continue;
      const error = machine.errorOf(machine.run(code, code.root));
      // The kernel has no value for the sine of a huge number, but the printed formula has.
      squares[index] +=
        (error < Infinity ? error : errorOf(formulas[index], block)) ** 2 * block.target.length;
    }
  }
  return squares.map((sum) => Math.sqrt(sum / target.length));
}

function scoresOf(formulas: readonly Formula[], rows: DataSet): { error: number; r2: number }[] {
  const spread = spreadOf(rows.target);
  return errorsOf(formulas, rows).map((error) => ({ error, r2: 1 - (error / spread) ** 2 }));
}

const finiteOrNull = (value: number): number | null => (Number.isFinite(value) ? value : null);

function renamedIn(
  formula: Formula,
  { names, variables, categories }: DataSet,
): Pick<RegressionBest, 'names' | 'categories'> {
  const pairs = variablesOf(formula).map((variable) => [variable, names[variables.indexOf(variable)]]);
  const renamed = pairs.filter(([variable, name]) => variable !== name);
  const usesText = pairs.some(([, name]) => inputNamed(name, categories).level !== undefined);
  return {
    ...(renamed.length > 0 && { names: Object.fromEntries(renamed) }),
    ...(usesText && { categories }),
  };
}

/** Formulas with their scores, exactly as they are printed. */
export function answersOf(formulas: readonly Formula[], { train, test }: Split): RegressionBest[] {
  const trained = scoresOf(formulas, train);
  const tested = test && scoresOf(formulas, test);
  const weights = weightsOf(train);
  return formulas.map((formula, index) => ({
    expression: formulaText(formula, train),
    rpn: toRpn(formula),
    error: trained[index].error,
    ...(weights && { weightedError: lossOn(formula, train, weights) }),
    operations: operationsIn(formula),
    size: sizeOf(formula),
    r2: trained[index].r2,
    ...(tested && { testError: finiteOrNull(tested[index].error), testR2: finiteOrNull(tested[index].r2) }),
    ...renamedIn(formula, train),
  }));
}

export function answerOf(formula: Formula, rows: Split): RegressionBest {
  return answersOf([formula], rows)[0];
}

/** On a large table, a longer formula must take this share off the error to be scored on all of it. */
const NOTABLE_GAIN = 0.02;

const countNumbers = ({ rpn }: RegressionBest): number => rpn.split(' ').filter(isNumber).length;

/** Shortest first, each with less error than the last. Exact formulas tie, and the plainest of them wins. */
function unbeaten(answers: readonly RegressionBest[], tolerance: number, gain: number): RegressionBest[] {
  const errorOf = (answer: RegressionBest): number => Math.max(tolerance, lossOf(answer));
  // Where the error is only the data's own rounding, a needless number always takes a little more off it.
  const merit = (answer: RegressionBest): number =>
    errorOf(answer) *
    (lossOf(answer) < tolerance * DATA_ROUNDING.within ? DATA_ROUNDING.slack ** countNumbers(answer) : 1);
  const sorted = answers
    .filter((answer) => answer.error + lossOf(answer) < Infinity)
    .sort((a, b) => a.operations - b.operations || merit(a) - merit(b) || a.size - b.size);
  const front: RegressionBest[] = [];
  for (const answer of sorted)
    if (front.length === 0 || errorOf(answer) < errorOf(front[front.length - 1]) * (1 - gain))
      front.push(answer);
  return front;
}

/** One front from several whose scores are those of all of `setup`'s rows. */
export function mergeFronts(fronts: readonly (readonly RegressionBest[])[], setup: Setup): RegressionBest[] {
  const fitting = fronts.flat().filter(({ size }) => size <= setup.maxSize);
  return unbeaten(fitting, toleranceOf(setup.train), 1e-9);
}

/** A front that was scored on other rows, scored on those of `setup`. Of a large table's, only the notable formulas. */
export function rescoreFront(
  front: readonly RegressionBest[],
  setup: Setup,
  isLarge: boolean = true,
): RegressionBest[] {
  const notable = new Set(
    isLarge ? [...unbeaten(front, toleranceOf(setup.train), NOTABLE_GAIN), ...front.slice(-1)] : front,
  );
  const formulas = [...notable].map(({ rpn }) => parseFormula(rpn, setup.operators));
  return mergeFronts([answersOf(formulas, setup)], setup);
}
