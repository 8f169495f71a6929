import type { Genome } from '../../../engine/genome.js';
import { Score } from '../../../engine/task.js';
import { SumFitter } from '../fitting/fitters.js';
import type { TuningOptions } from '../fitting/levenberg-marquardt.js';
import { THOROUGH } from '../fitting/polisher.js';
import type { Formula } from '../formula/formula.js';
import { joinsTerms, Op } from '../kernel/code.js';
import type { Rows } from '../kernel/machine.js';
import { SEARCHED_ROWS } from '../setup.js';
import { keepCaseErrors, keyOf, NEARLY_EXACT, RowScorer } from './row-scorer.js';

/** A formula that may have a pole among the data is ranked as if its error were this many times larger. */
const POLE_FACTOR = 1.5;
/** Sums of so few terms are cheap to tune, and a law is seldom longer. */
const FEW_TERMS = 2;
/** How often a longer sum has its new terms tuned, and how often all. */
const TUNING_SHARES = { newTerms: 0.12, allTerms: 0.01 };

/**
 * Scores a program as a sum of terms that least squares weights. It leaves in the program what it learns:
 * terms that earn no place are gone, and tuned constants stay.
 */
export class SumScorer extends RowScorer {
  private readonly fitter: SumFitter = new SumFitter(
    this.rows,
    this.code,
    this.scoring.box,
    this.scoring.tolerance,
  );
  private readonly rough: TuningOptions = this.tuningOf(4, 0.005);
  private readonly eager: TuningOptions = this.tuningOf(8, 0.03);
  private readonly fine: TuningOptions = this.tuningOf(4, 0.2, Number);
  private readonly isKept: Uint8Array = new Uint8Array(this.scoring.maxProgramSize);

  get applications(): number {
    return this.fitter.machine.applications;
  }

  load(rows: Rows): void {
    this.fitter.load(rows);
  }

  score(program: Genome, score: Float64Array): void {
    const { fitter, code } = this;
    const { alphabet, tolerance, caseErrors } = this.scoring;
    const { sum } = fitter;
    alphabet.decode(program, code);
    const firstNew = fitter.cache.computed;
    if (fitter.fit() === Infinity) {
      score[Score.error] = Infinity;
      score[Score.length] = program.length;
      return;
    }
    this.settle(firstNew);
    const error = Math.max(tolerance, sum.error);
    score[Score.error] = error > tolerance && fitter.hasPole ? error * POLE_FACTOR : error;
    score[Score.length] = sum.operations;
    score[Score.key] = keyOf(error, sum.operations, tolerance);
    if (caseErrors) keepCaseErrors(caseErrors, fitter.machine.kernel.view(sum.residual()));
    this.rewrite(program);
    score[Score.root] = program.length - 1;
  }

  override formulaOf(program: Genome, root: number): Formula {
    const { fitter } = this;
    const { tolerance, maxSize } = this.scoring;
    const { sum } = fitter;
    const written = super.formulaOf(program, root);
    // On a large table, a program may be undefined on a row that the search did not draw.
    if (fitter.fit() === Infinity) return written;
    const roots = sum.terms.map((term) => term.root);
    if (sum.error > tolerance && sum.error < tolerance * NEARLY_EXACT) fitter.tune(roots, THOROUGH);
    sum.prune(maxSize, Math.min(SEARCHED_ROWS, this.rows.target.length));
    return sum.formula(this.rows.variables);
  }

  /** Prunes, and now and then tunes the constants: most often those of new terms, which were only drawn. */
  private settle(firstNew: number): void {
    const { sum } = this.fitter;
    const { random, tolerance } = this.scoring;
    sum.prune(this.scoring.maxSize);
    const draw = random.fraction();
    if (sum.terms.length <= FEW_TERMS) {
      if (this.fitter.cache.computed > firstNew) this.tune(0, this.eager);
    } else if (draw < TUNING_SHARES.newTerms) this.tune(firstNew, this.rough);
    else if (draw > 1 - TUNING_SHARES.allTerms) this.tune(0, this.rough);
    if (sum.error > tolerance && sum.error < tolerance * NEARLY_EXACT) this.tune(0, this.fine);
  }

  /** Tunes the terms that the cache has computed since it had computed `firstSerial` of them. */
  private tune(firstSerial: number, tuning: TuningOptions): void {
    const { fitter, code } = this;
    if (fitter.sum.error <= this.scoring.tolerance) return;
    const tuned = fitter.sum.terms
      .filter(({ root, values }) => values.serial >= firstSerial && code.constantsAt(root).length > 0)
      .map(({ root }) => root);
    if (tuned.length === 0) return;
    fitter.tune(tuned, tuning);
    fitter.sum.prune(this.scoring.maxSize);
  }

  /** The sum keeps its shape, so the program grows neither longer nor deeper. */
  private rewrite(program: Genome): void {
    const { isKept } = this;
    isKept.fill(0);
    for (const { root } of this.fitter.sum.terms) isKept[root] = 1;
    program.length = 0;
    if (!this.keep(this.code.root, program)) program.push(this.scoring.alphabet.constant(1));
  }

  /** Writes what is left of a subtree, if anything is. No gene is written over before it is read. */
  private keep(root: number, program: Genome): boolean {
    const { ops, values, starts } = this.code;
    const { genes } = program;
    if (joinsTerms(ops[root])) {
      const left = this.keep(this.code.leftOf(root), program);
      const right = this.keep(root - 1, program);
      if (left && right) program.push(genes[root]);
      return left || right;
    }
    if (!this.isKept[root]) return false;
    for (let node = starts[root]; node <= root; node++)
      genes[program.length++] =
        ops[node] === Op.constant ? this.scoring.alphabet.constant(values[node]) : genes[node];
    return true;
  }
}
