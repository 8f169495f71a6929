import { sum } from 'd3-array';
import type { DataSet } from '../data/data-set.js';
import type { Form, Places } from '../formula/form.js';
import { ARITY_OF, Code, joinsTerms, Op } from '../kernel/code.js';
import type { Column, Kernel } from '../kernel/kernel.js';
import type { Measured } from '../loss.js';
import { FormulaFitter } from './fitters.js';
import { type Basis, orthogonalise } from './gram-schmidt.js';
import { dot } from './least-squares.js';
import { LevenbergMarquardt, type Linearised } from './levenberg-marquardt.js';
import { TermValues } from './term-cache.js';

const FINAL_STEPS = 20;

export type FittedRows = Pick<DataSet, 'variables' | 'inputs'> & Measured;

/** Whether the code is a weighted sum of the constants at `places`, whatever its other constants are. */
function isLinearIn(code: Code, places: Places): boolean {
  const degreeAt = (node: number): number => {
    const op = code.ops[node];
    if (ARITY_OF[op] === 0) return Number(places.includes(node));
    const [a, b = 0] = code.operandsOf(node).map(degreeAt);
    if (joinsTerms(op)) return Math.max(a, b);
    if (op === Op.multiply) return a + b;
    return op === Op.divide ? a + 2 * b : 2 * (a + b);
  };
  return degreeAt(code.root) <= 1;
}

/**
 * Fits a form's parameters, each of which may stand in several places. Those in which the formula is
 * linear are solved for at every step (variable projection), and so need no starting value.
 */
export class ParameterFitter {
  /** The indices of the parameters that do need one. */
  readonly nonlinear: number[] = [];
  evaluations: number = 0;
  private readonly linear: Places[] = [];
  private readonly places: Places[];
  private readonly code: Code;
  private readonly fitter: FormulaFitter;
  private readonly kernel: Kernel;
  private readonly tuner: LevenbergMarquardt;
  /** For the derivatives. */
  private readonly columns: TermValues[];

  constructor({ formula, parameters }: Form, rows: FittedRows) {
    this.places = parameters.map(({ places }) => places);
    this.code = Code.of(formula, rows.variables);
    this.fitter = new FormulaFitter(rows, this.code.length, parameters.length);
    this.kernel = this.fitter.machine.kernel;
    this.columns = parameters.map(() => new TermValues(this.kernel.take()));
    this.tuner = new LevenbergMarquardt(this.kernel, parameters.length);
    for (const [index, places] of this.places.entries()) {
      if (rows.loss !== 'relative' && isLinearIn(this.code, [...this.linear.flat(), ...places]))
        this.linear.push(places);
      else this.nonlinear.push(index);
    }
  }

  get values(): number[] {
    return this.places.map(([node]) => this.code.values[node]);
  }

  /** Goes downhill from `start` for at most `steps`, and returns the error that it reaches. */
  descend(start: readonly number[], steps: number, leastGain: number): number {
    this.store(this.places, start);
    const error = this.project();
    if (error === Infinity || this.nonlinear.length === 0) return error;
    const model = { linearise: () => this.linearise(), measure: () => this.project() };
    const tuning = { steps, leastGain, mostDamping: 1e12, spend: () => true, round: Number };
    return this.tuner.tune(this.code, model, error, tuning);
  }

  /** Goes to the bottom. The last steps are Gauss-Newton's, which still see what normal equations round away. */
  settle(start: readonly number[], steps: number): number {
    let error = this.descend(start, steps, 1e-13);
    for (let left = FINAL_STEPS; left > 0 && error < Infinity; left--) {
      const { values } = this;
      const reached = this.errorAt(this.stepOf(this.places).map((step, index) => values[index] + step));
      if (!(reached < error)) return this.errorAt(values);
      error = reached;
    }
    return error;
  }

  /** The derivatives by these parameters as a basis, and the residuals. */
  factorise(parameters: Places[] = this.places): Basis & { residual: Float64Array } {
    const residual = this.kernel.view(this.differentiate(parameters));
    return {
      ...orthogonalise(parameters.map((_, at) => this.kernel.view(this.columns[at].column))),
      residual,
    };
  }

  /** What each would have to gain to reach the least squares, were the formula linear in them. */
  private stepOf(parameters: Places[]): number[] {
    const { axes, residual } = this.factorise(parameters);
    const alongs = axes.map(({ column, square }) => dot(column, residual) / square);
    return parameters.map((_, index) => sum(axes, ({ mix }, axis) => alongs[axis] * mix[index]));
  }

  private errorAt(values: readonly number[]): number {
    this.store(this.places, values);
    this.evaluations++;
    return this.fitter.errorOf(this.code);
  }

  private store(parameters: Places[], values: readonly number[]): void {
    for (const [index, places] of parameters.entries())
      for (const node of places) this.code.values[node] = values[index] ?? 0;
  }

  /** The error with the best linear parameters for the others. */
  private project(): number {
    // From zero, since adding a step to a far larger value would lose its digits.
    this.store(this.linear, []);
    // The tuner moves a parameter in its first place alone.
    const error = this.errorAt(this.values);
    if (error === Infinity || this.linear.length === 0) return error;
    this.store(this.linear, this.stepOf(this.linear));
    return this.fitter.errorOf(this.code);
  }

  /** Writes the derivative by each parameter into `columns`, and returns the residuals until the next run. */
  private differentiate(parameters: Places[]): Column {
    const { code, fitter, kernel } = this;
    code.fitted = parameters.flat();
    fitter.errorOf(code);
    const { residual, partials } = fitter.linearise(code);
    for (const [index, places] of parameters.entries()) {
      const to = kernel.view(this.columns[index].column).fill(0);
      for (const { column, factor } of partials.filter(({ node }) => places.includes(node))) {
        const from = kernel.view(column);
        // At x = 0, x^b has the derivative 0 · log 0 by b, and does not change with it.
        for (let row = 0; row < to.length; row++) to[row] += factor * from[row] || 0;
      }
    }
    return residual;
  }

  private linearise(): Linearised {
    const { kernel, columns } = this;
    const productOf = (a: TermValues, b: TermValues): number => kernel.routines.dot(a.column, b.column);
    const tuned = this.nonlinear.map((index) => this.places[index]);
    const residual = this.differentiate([...tuned, ...this.linear]);
    const terms = columns.slice(tuned.length);
    for (const term of terms) term.norm = Math.sqrt(productOf(term, term)) || Infinity;
    return {
      residual,
      partials: tuned.map(([node], index) => ({ node, column: columns[index].column, factor: 1 })),
      refitted: { terms, correlation: (a, b) => productOf(a, b) / (a.norm * b.norm) },
    };
  }
}
