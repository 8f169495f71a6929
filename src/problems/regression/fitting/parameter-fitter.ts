import type { Formula } from '../formula/formula.js';
import { ARITY_OF, type Code, joinsTerms, Op } from '../kernel/code.js';
import { LevenbergMarquardt, type Linearised, MAX_TUNED } from './levenberg-marquardt.js';
import { TermValues } from './term-cache.js';
import { type FittedRows, linearFitOf, type Places, Residuals } from './uncertainty.js';

const FINAL_STEPS = 20;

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
 * Fits some of a formula's numbers, each of which may stand in several places. Those in which the formula is
 * linear are solved for at every step (variable projection), and so need no starting value.
 */
export class ParameterFitter {
  /** The indices of the parameters that do need one. */
  readonly nonlinear: number[] = [];
  evaluations: number = 0;
  private readonly linear: Places[] = [];
  private readonly residuals: Residuals;
  private readonly tuner: LevenbergMarquardt;
  private readonly columns: TermValues[];

  constructor(
    formula: Formula,
    rows: FittedRows,
    private readonly parameters: readonly Places[],
  ) {
    this.residuals = new Residuals(formula, rows, parameters.length);
    const { code, kernel } = this.residuals;
    for (const [index, places] of parameters.entries()) {
      if (rows.loss !== 'relative' && isLinearIn(code, [...this.linear.flat(), ...places]))
        this.linear.push(places);
      else this.nonlinear.push(index);
    }
    this.columns = parameters.map(() => new TermValues(kernel.take()));
    this.tuner = new LevenbergMarquardt(kernel, Math.max(MAX_TUNED, parameters.length));
  }

  get values(): number[] {
    return this.parameters.map(([node]) => this.residuals.code.values[node]);
  }

  /** Takes these values as they are, and returns the error. */
  errorAt(values: readonly number[]): number {
    this.store(this.parameters, values);
    this.evaluations++;
    return this.residuals.measure();
  }

  /** Goes downhill from `start` for at most `steps`, and returns the error that it reaches. */
  descend(start: readonly number[], steps: number, leastGain: number): number {
    this.store(this.parameters, start);
    const error = this.project();
    if (error === Infinity || this.nonlinear.length === 0) return error;
    const model = { linearise: () => this.linearise(), measure: () => this.project() };
    const tuning = { steps, leastGain, mostDamping: 1e12, spend: () => true, round: Number };
    return this.tuner.tune(this.residuals.code, model, error, tuning);
  }

  /** Goes to the bottom. The last steps are Gauss-Newton's, which still see what normal equations round away. */
  settle(start: readonly number[], steps: number): number {
    let error = this.descend(start, steps, 1e-13);
    for (let left = FINAL_STEPS; left > 0 && error < Infinity; left--) {
      const { values } = this;
      const { step } = linearFitOf(this.residuals, this.parameters);
      const reached = this.errorAt(values.map((value, index) => value + step[index]));
      if (!(reached < error)) return this.errorAt(values);
      error = reached;
    }
    return error;
  }

  private store(parameters: readonly Places[], values: readonly number[]): void {
    for (const [index, places] of parameters.entries())
      for (const node of places) this.residuals.code.values[node] = values[index] ?? 0;
  }

  /** The error with the best linear parameters for the others. */
  private project(): number {
    // From zero, since adding a step to a far larger value would lose its digits.
    this.store(this.linear, []);
    // The tuner moves a parameter in its first place alone.
    const error = this.errorAt(this.values);
    if (error === Infinity || this.linear.length === 0) return error;
    this.store(this.linear, linearFitOf(this.residuals, this.linear).step);
    return this.residuals.measure();
  }

  private linearise(): Linearised {
    const { residuals, columns, linear } = this;
    const { kernel } = residuals;
    const productOf = (a: TermValues, b: TermValues): number =>
      kernel.routines.dot(a.column, b.column, kernel.rows);
    const tuned = this.nonlinear.map((index) => this.parameters[index]);
    const residual = residuals.differentiate(
      [...tuned, ...linear],
      columns.map(({ column }) => kernel.view(column)),
    );
    const terms = columns.slice(tuned.length);
    for (const term of terms) term.norm = Math.sqrt(productOf(term, term)) || Infinity;
    return {
      residual,
      partials: tuned.map(([node], index) => ({ node, column: columns[index].column, factor: 1 })),
      refitted: { terms, correlation: (a, b) => productOf(a, b) / (a.norm * b.norm) },
    };
  }
}

/** The formula with the numbers at each of `parameters` replaced. */
export function withValues(
  formula: Formula,
  parameters: readonly Places[],
  values: readonly number[],
): Formula {
  let position = 0;
  const replaced = (node: Formula): Formula => {
    const children = node.children.map(replaced);
    const index = parameters.findIndex((places) => places.includes(position));
    position++;
    return { label: values[index] ?? node.label, children };
  };
  return replaced(formula);
}
