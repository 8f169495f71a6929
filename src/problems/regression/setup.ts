import { InputError } from '../../errors.js';
import { quote } from '../../tables/cells.js';
import type { DataSet } from './data/data-set.js';
import { variablesFor } from './formula/formula.js';
import { DEFAULT_OPERATORS, type OperatorName } from './formula/operators.js';
import { allowsRelative, type Loss, type Measured, weightsOf } from './loss.js';

export const DEFAULT_MAX_SIZE = 85;
/** Without weights, longer formulas mostly pile up small corrections, which hides the exact ones. */
const DEFAULT_PLAIN_SIZE = 31;

/** The bounds on a column's largest value. */
const SCALES = { least: 1e-140, most: 1e140 };

/** The search scores programs on a sample of this many rows, where a table has more. */
export const SEARCHED_ROWS = 4096;

/** What a formula may be made of. */
export interface Grammar {
  operators: readonly OperatorName[];
  constants: 'fit' | 'none' | number[];
  /** The most nodes in a printed formula, weights and constants included. */
  maxSize: number;
}

export interface Split {
  train: DataSet;
  test: DataSet | null;
}

/** One regression problem with its rows at hand: what the search and the exact solver start from. */
export type Setup = Grammar & Split;

export function grammarOf(given: Partial<Grammar>): Grammar {
  const { operators = DEFAULT_OPERATORS, constants = 'fit' } = given;
  const { maxSize = hasWeights({ operators, constants }) ? DEFAULT_MAX_SIZE : DEFAULT_PLAIN_SIZE } = given;
  return { operators, constants: Array.isArray(constants) ? [...new Set(constants)] : constants, maxSize };
}

/** A column that has the name of one of the grammar's operators gets another token. */
export function setupWith(grammar: Grammar, { train, test }: Split): Setup {
  const variables = variablesFor(train.variables, grammar.operators);
  return { ...grammar, train: { ...train, variables }, test: test && { ...test, variables } };
}

/** Refuses a table whose squares a double cannot hold, since every error and every proof rests on those. */
export function checkScale({ train, test }: Split): void {
  for (const rows of test ? [train, test] : [train]) {
    const { names, inputs, targetName, target } = rows;
    for (const [index, column] of [...inputs, target].entries()) {
      let largest = 0;
      for (let row = 0; row < column.length; row++)
        if (Math.abs(column[row]) > Math.abs(largest)) largest = column[row];
      const name = quote(names[index] ?? targetName);
      if (Math.abs(largest) > SCALES.most)
        throw new InputError(
          `The cell ${largest} in the column ${name} is too large to fit: the limit is ${SCALES.most}, so that squares do not overflow. Correct it, or give the column in a larger unit.`,
        );
      if (rows === train && largest !== 0 && Math.abs(largest) < SCALES.least)
        throw new InputError(
          `The column ${name} is too small to fit: its largest cell is ${largest}, and one must reach ${SCALES.least}, so that squares do not vanish. Give the column in a smaller unit.`,
        );
    }
  }
}

/** Whether terms get weights and an intercept by least squares, which takes `*` and `+` to write. */
export function hasWeights({ constants, operators }: Omit<Grammar, 'maxSize'>): boolean {
  return constants === 'fit' && operators.includes('*') && operators.includes('+');
}

/** The losses among which the data are to choose. Given weights already say how errors vary. */
export function lossesFor(setup: Setup, asked: Loss | 'auto'): Loss[] {
  if (asked !== 'auto') return [asked];
  const { train } = setup;
  return hasWeights(setup) && !train.weights && allowsRelative(train) ? ['squared', 'relative'] : ['squared'];
}

/** Whether a program can also be read as a product with fitted exponents. */
export function hasExponents(grammar: Omit<Grammar, 'maxSize'>): boolean {
  return hasWeights(grammar) && grammar.operators.includes('/');
}

/**
 * An error within this many tolerances is probably the rounding of the data's own digits, and may grow by
 * the factor `slack` for the sake of a plainer formula.
 */
export const DATA_ROUNDING = { within: 1e5, slack: 1.1 };

/** The error at or below which a formula is exact: what is left is the rounding of doubles. */
export function toleranceOf(rows: Measured): number {
  const weights = weightsOf(rows);
  return 1e-10 * spreadOf(rows.target, weights) + 1e-15 * spreadOf(rows.target, weights, 0);
}

/** Rounded inputs add to the rounding of the target, by up to this factor. */
const ROUNDING_SLACK = 5;
/** A target whose digits are coarser than this share of its spread was measured, and not computed. */
const FINEST_MEASUREMENT = 1e-3;

/** The error that an exact formula may have, since the table was written with only so many digits or decimals. */
export function roundingOf(rows: Measured): number {
  const { target } = rows;
  const nonzero = target.subarray(0, SEARCHED_ROWS).filter((value) => value !== 0);
  const written = Array.from(nonzero, (value) => {
    const [mantissa, exponent] = Math.abs(value).toExponential().split('e');
    return { first: Number(exponent), digits: Math.max(1, mantissa.length - 1) };
  });
  const digits = Math.max(...written.map((each) => each.digits));
  const last = Math.min(...written.map((each) => each.first - each.digits + 1));
  const weights = weightsOf(rows);
  const steps = target.map((value) =>
    Math.max(Number(`1e${last}`), Math.abs(value) * Number(`3e-${digits}`)),
  );
  const error = ROUNDING_SLACK * spreadOf(steps, weights, 0) * Math.sqrt(1 / 12);
  return Math.max(toleranceOf(rows), error < FINEST_MEASUREMENT * spreadOf(target, weights) ? error : 0);
}

export function meanOf(values: Float64Array, weights?: Float64Array): number {
  let [sum, total] = [0, 0];
  for (let row = 0; row < values.length; row++) {
    const weight = weights ? weights[row] : 1;
    sum += weight * values[row];
    total += weight;
  }
  return sum / total;
}

/** The root mean square of the distance from `centre`. */
export function spreadOf(
  values: Float64Array,
  weights?: Float64Array,
  centre: number = meanOf(values, weights),
): number {
  let sum = 0;
  for (let row = 0; row < values.length; row++)
    sum += (weights ? weights[row] : 1) * (values[row] - centre) * (values[row] - centre);
  return Math.sqrt(sum / values.length);
}
