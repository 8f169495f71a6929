import type { Box } from '../formula/poles.js';
import type { Code } from '../kernel/code.js';
import type { Column } from '../kernel/kernel.js';
import { Machine, type Rows } from '../kernel/machine.js';
import {
  Gradient,
  LevenbergMarquardt,
  type Linearised,
  MAX_TUNED,
  type PartialDerivative,
  type TuningOptions,
} from './levenberg-marquardt.js';
import { CACHED_TERMS, TermCache } from './term-cache.js';
import { MAX_TERMS, termRoots, WeightedSum } from './weighted-sum.js';

/** Scores a formula just as it is written, and tunes the constants in it. */
export class FormulaFitter {
  readonly machine: Machine;
  private readonly gradient: Gradient;
  private tuner: LevenbergMarquardt | undefined;

  constructor(rows: Rows, maxNodes: number, extraColumns: number = 0) {
    this.machine = new Machine(rows, maxNodes, maxNodes + extraColumns);
    this.gradient = new Gradient(this.machine);
  }

  errorOf(code: Code): number {
    return this.machine.errorOf(this.machine.run(code, code.root));
  }

  /** For the code that was just measured: each fitted number times the derivative of the residuals by it. */
  sensitivitiesOf(code: Code): Float64Array[] {
    return this.linearise(code).partials.map(({ node, column, factor }) =>
      this.machine.kernel.view(column).map((slope) => slope * factor * code.values[node] || 0),
    );
  }

  /** Leaves the best constants in `code`, and returns their error. */
  tune(code: Code, tuning: TuningOptions): number {
    const { machine } = this;
    const error = this.errorOf(code);
    if (error === Infinity || code.constantsAt(code.root).length === 0) return error;
    const linearise = (): Linearised => {
      const { residual, partials } = this.linearise(code);
      return { residual, partials: partials.slice(0, MAX_TUNED) };
    };
    this.tuner ??= new LevenbergMarquardt(machine.kernel, 0);
    return this.tuner.tune(code, { linearise, measure: () => this.errorOf(code) }, error, tuning);
  }

  /** The code must just have been measured. */
  linearise(code: Code): Linearised {
    const { machine } = this;
    const column = machine.columns[code.root];
    const partials = this.gradient.differentiate(code, code.root, machine.slopeOf(column));
    return { residual: machine.residualOf(column), partials };
  }
}

/** Fits the program in `code` as a weighted sum of terms, and tunes the constants inside those. */
export class SumFitter {
  readonly machine: Machine;
  readonly cache: TermCache;
  readonly sum: WeightedSum;
  private readonly gradient: Gradient;
  private readonly tuner: LevenbergMarquardt;
  private readonly partials: Column;

  constructor(
    rows: Rows,
    private readonly code: Code,
    box: Box,
    tolerance: number,
  ) {
    const maxNodes = code.ops.length;
    this.machine = new Machine(rows, maxNodes, maxNodes + MAX_TUNED + CACHED_TERMS + 2);
    this.gradient = new Gradient(this.machine);
    this.partials = this.machine.kernel.take(MAX_TUNED);
    this.cache = new TermCache(this.machine, box);
    this.sum = new WeightedSum(this.machine, code, this.cache, tolerance);
    this.tuner = new LevenbergMarquardt(this.machine.kernel, MAX_TERMS);
  }

  load(rows: Rows): void {
    this.machine.load(rows);
    this.cache.reset();
  }

  /** Of two terms that say the same, the shorter is kept. */
  fit(): number {
    return this.sum.fit(termRoots(this.code));
  }

  get hasPole(): boolean {
    return this.sum.terms.some(({ root, values }) => this.cache.hasPole(this.code, root, values));
  }

  /**
   * Tunes the constants of the terms at `tuned`. The weights are fitted anew at every step (variable
   * projection), which takes far fewer steps than tuning them with the rest. No step may bring a pole.
   */
  tune(tuned: readonly number[], tuning: TuningOptions): number {
    const { sum, cache } = this;
    const roots = sum.terms.map(({ root }) => root);
    const error = sum.hasIntercept ? sum.error : sum.fit(roots);
    const hadPole = this.hasPole;
    const linearise = (): Linearised => ({
      residual: sum.residual(),
      partials: this.partialsOf(tuned),
      refitted: {
        terms: sum.terms.map(({ values }) => values),
        correlation: (a, b) => cache.correlation(a, b),
      },
    });
    const measure = (): number =>
      sum.fit(roots) < Infinity && (hadPole || !this.hasPole) ? sum.error : Infinity;
    return this.tuner.tune(this.code, { linearise, measure }, error, tuning);
  }

  /** Each less its mean, as the terms are. */
  private partialsOf(tuned: readonly number[]): PartialDerivative[] {
    const { machine } = this;
    const partials: PartialDerivative[] = [];
    for (const { root, weight } of this.sum.terms) {
      if (!tuned.includes(root)) continue;
      for (const { node, column, factor } of this.gradient.differentiate(this.code, root, machine.scales)) {
        if (partials.length === MAX_TUNED) return partials;
        const to = this.partials + partials.length * machine.kernel.stride;
        machine.centre(to, column);
        partials.push({ node, column: to, factor: factor * weight });
      }
    }
    return partials;
  }
}
