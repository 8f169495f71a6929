import { predictionsOf } from '../answer.js';
import type { DataSet } from '../data/data-set.js';
import type { Formula } from '../formula/formula.js';
import { Code } from '../kernel/code.js';
import type { Column, Kernel } from '../kernel/kernel.js';
import { type Measured, residualsOf, weightsOf } from '../loss.js';
import { FormulaFitter } from './fitters.js';
import { dot } from './least-squares.js';

/** A derivative that the others explain but for this share of its length says nothing of its own. */
const DEPENDENT = 1e-12;
/** And one with less than this part in that explanation is not involved. */
const INVOLVED = 1e-6;

export type FittedRows = Pick<DataSet, 'variables' | 'inputs'> & Measured;

/** The positions in a formula's postfix at which one fitted number stands. */
export type Places = readonly number[];

/** A formula's residuals under the rows' loss, with its derivatives by parameters that may stand in several places. */
export class Residuals {
  readonly code: Code;
  readonly kernel: Kernel;
  private readonly fitter: FormulaFitter;

  constructor(formula: Formula, rows: FittedRows, extraColumns: number = 0) {
    this.code = Code.of(formula, rows.variables);
    this.fitter = new FormulaFitter(rows, this.code.length, extraColumns);
    this.kernel = this.fitter.machine.kernel;
  }

  /** The root mean square, or Infinity. */
  measure(): number {
    return this.fitter.errorOf(this.code);
  }

  /** Writes the derivative by each parameter into `columns`, and returns the residuals until the next run. */
  differentiate(parameters: readonly Places[], columns: readonly Float64Array[]): Column {
    this.code.fitted = parameters.flat();
    this.measure();
    const { residual, partials } = this.fitter.linearise(this.code);
    for (const column of columns) column.fill(0);
    for (const { node, column, factor } of partials) {
      const to = columns[parameters.findIndex((places) => places.includes(node))];
      const from = this.kernel.view(column);
      // At x = 0, x^b has the derivative 0 · log 0 by b, and does not change with it.
      for (let row = 0; row < (to?.length ?? 0); row++) to[row] += factor * from[row] || 0;
    }
    return residual;
  }
}

export interface LinearFit {
  /** What each parameter would have to gain to reach the least squares, were the formula linear in them. */
  step: number[];
  /** The diagonal of the inverse of JᵀJ. */
  variances: number[];
  /** Sets of parameters that the rows cannot tell apart. One that stands alone has no effect. */
  confounded: number[][];
}

/** Least squares by Gram-Schmidt, which keeps the digits that normal equations lose on a cubic in the year. */
export function linearFitOf(residuals: Residuals, parameters: readonly Places[]): LinearFit {
  const columns = parameters.map(() => new Float64Array(residuals.kernel.rows));
  const residual = residuals.kernel.view(residuals.differentiate(parameters, columns));
  const lengths = columns.map((column) => dot(column, column));
  const [step, variances] = [parameters.map(() => 0), parameters.map(() => 0)];
  const confounded: number[][] = [];
  // Each is at right angles to the rest, and `mix` says how much of each derivative it holds.
  const basis: { column: Float64Array; mix: Float64Array; length: number }[] = [];
  for (const [index, column] of columns.entries()) {
    const mix = Float64Array.from(parameters, (_, other) => Number(other === index));
    // A second pass removes what rounding left in the first.
    for (const earlier of [...basis, ...basis]) {
      const share = dot(column, earlier.column) / earlier.length;
      for (let row = 0; row < column.length; row++) column[row] -= share * earlier.column[row];
      for (let other = 0; other < index; other++) mix[other] -= share * earlier.mix[other];
    }
    const length = dot(column, column);
    if (!(length > DEPENDENT ** 2 * lengths[index])) {
      const isInvolved = (other: number): boolean =>
        other === index || mix[other] ** 2 * lengths[other] > INVOLVED ** 2 * lengths[index];
      confounded.push([...parameters.keys()].filter(isInvolved));
      continue;
    }
    basis.push({ column, mix, length });
    const along = dot(column, residual) / length;
    for (const [other, share] of mix.entries()) {
      step[other] += along * share;
      variances[other] += share ** 2 / length;
    }
  }
  return { step, variances, confounded };
}

/** Each of the numbers that tuning may change, from left to right. */
export function fittedPlacesOf(formula: Formula, { variables }: FittedRows): Places[] {
  const code = Code.of(formula, variables);
  return code.constantsAt(code.root).map((node) => [node]);
}

export interface Estimate {
  value: number;
  /** Null where no row is left over to show the noise. */
  standardError: number | null;
}

/**
 * How well the rows determine a fitted formula's numbers. The noise is what error bars say, or else what the
 * residuals show. Of numbers that stand in for each other, the last is taken as given, with an error of 0.
 */
export function uncertaintyOf(
  formula: Formula,
  rows: FittedRows,
  parameters: readonly Places[] = fittedPlacesOf(formula, rows),
): Estimate[] {
  const residuals = new Residuals(formula, rows);
  const { variances, confounded } = linearFitOf(residuals, parameters);
  // The kernel's functions lack the last two digits, which may be all the noise.
  const left = residualsOf(predictionsOf(formula, rows), rows);
  const freeRows = rows.target.length - parameters.length + confounded.length;
  // Residuals are scaled by `weightsOf`, where error bars give 1 / σ².
  const [scaled, given] = [weightsOf(rows), rows.weights].map((weights) => weights?.[0] ?? 1);
  const noise = rows.weighting === 'sigma' ? scaled / given : dot(left, left) / Math.max(0, freeRows);
  return parameters.map(([node], index) => ({
    value: residuals.code.values[node],
    standardError: noise < Infinity ? Math.sqrt(noise * variances[index]) : null,
  }));
}

export type Parameter = { name: string } & Estimate;

/** The fitted numbers of a formula that was searched for, as `c1`, `c2` and so on from left to right. */
export function parametersOf(formula: Formula, rows: FittedRows): Parameter[] {
  const places = fittedPlacesOf(formula, rows);
  const { confounded } = linearFitOf(new Residuals(formula, rows), places);
  const free = places.filter((_, index) => !confounded.some((set) => set.at(-1) === index));
  return uncertaintyOf(formula, rows, free).map((estimate, index) => ({
    name: `c${index + 1}`,
    ...estimate,
  }));
}
