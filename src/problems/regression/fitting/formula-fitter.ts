import type { Code } from '../kernel/code.js';
import type { Column } from '../kernel/kernel.js';
import { Machine, type Rows } from '../kernel/machine.js';
import { Gradient } from './gradient.js';
import { type Effort, LevenbergMarquardt, MAX_TUNED, type Slope } from './levenberg-marquardt.js';

const NOTHING_REFITTED = { count: 0, columnOf: () => 0, normOf: () => 0, correlation: () => 0 };

/** Scores a formula just as it is written, and tunes the constants in it. */
export class FormulaFitter {
  readonly machine: Machine;
  private readonly gradient: Gradient;
  private readonly residual: Column;
  private tuner: LevenbergMarquardt | undefined;

  constructor(rows: Rows, maxNodes: number) {
    this.machine = new Machine(rows, maxNodes, maxNodes + 1);
    this.gradient = new Gradient(this.machine, maxNodes);
    this.residual = this.machine.kernel.take();
  }

  errorOf(code: Code): number {
    return this.machine.errorOf(this.machine.run(code, code.length - 1));
  }

  /** Leaves the best constants in `code`, and returns their error. */
  tune(code: Code, effort: Effort): number {
    const { residual } = this;
    const { kernel, target } = this.machine;
    const error = this.errorOf(code);
    if (error === Infinity || code.constantsAt(code.length - 1).length === 0) return error;
    const linearise = (): { residual: Column; slopes: Slope[] } => {
      const slopes: Slope[] = [];
      const values = this.gradient.differentiate(code, code.length - 1, (node, column, factor) => {
        if (slopes.length < MAX_TUNED) slopes.push({ node, column, factor });
      });
      kernel.routines.addScaled(target, values, residual, residual + kernel.bytes, -1);
      return { residual, slopes };
    };
    this.tuner ??= new LevenbergMarquardt(kernel, 0);
    const model = { linearise, refitted: NOTHING_REFITTED, measure: () => this.errorOf(code) };
    return this.tuner.tune(code, model, error, effort);
  }
}
