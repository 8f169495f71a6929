import type { Genome } from '../../../engine/genome.js';
import { Score } from '../../../engine/task.js';
import { FormulaFitter } from '../fitting/fitters.js';
import type { TuningOptions } from '../fitting/levenberg-marquardt.js';
import { Op } from '../kernel/code.js';
import type { Rows } from '../kernel/machine.js';
import { LookUp } from './look-up.js';
import { keepCaseErrors, keyOf, RowScorer } from './row-scorer.js';

const TUNED_SHARE = 0.1;

/** Scores a program just as it is written. */
export class PlainScorer extends RowScorer {
  private readonly fitter: FormulaFitter = new FormulaFitter(this.rows, this.scoring.maxProgramSize);
  private readonly tuning: TuningOptions = this.tuningOf(6, 0.01);
  private readonly lookUp: LookUp | undefined = this.scoring.options.backpropagation
    ? new LookUp(this.scoring.alphabet, this.fitter.machine, this.scoring.maxSize)
    : undefined;

  get applications(): number {
    return this.fitter.machine.applications + (this.lookUp?.applications ?? 0);
  }

  load(rows: Rows): void {
    this.fitter.machine.load(rows);
    this.lookUp?.reset();
  }

  override suggest(child: Genome): boolean {
    return this.lookUp?.suggest(child) ?? false;
  }

  score(program: Genome, score: Float64Array): void {
    const { code, lookUp } = this;
    const { machine } = this.fitter;
    const { alphabet, tolerance, options, fitsConstants, random, caseErrors } = this.scoring;
    alphabet.decode(program, code);
    if (fitsConstants && random.chance(TUNED_SHARE)) this.tune(program);
    let root = code.root;
    let column = machine.run(code, root, options.subexpressions || lookUp !== undefined);
    let error = Math.max(tolerance, machine.errorOf(column));
    if (error < Infinity) lookUp?.learn(program, code);
    for (let node = root - 1; options.subexpressions && node >= 0; node--) {
      if (code.ops[node] === Op.constant) continue;
      const own = Math.max(tolerance, machine.errorOf(machine.columns[node]));
      if (own > error || (own === error && code.sizeAt(node) >= code.sizeAt(root))) continue;
      [root, column, error] = [node, machine.columns[node], own];
    }
    if (lookUp && error === tolerance) lookUp.sizeLimit = Math.min(lookUp.sizeLimit, code.sizeAt(root));
    const length = code.operationsAt(root);
    score[Score.error] = error;
    score[Score.length] = error < Infinity ? length : program.length;
    score[Score.root] = root;
    score[Score.key] = keyOf(error, length, tolerance);
    if (caseErrors) keepCaseErrors(caseErrors, machine.kernel.view(machine.residualOf(column)));
  }

  private tune(program: Genome): void {
    const { code } = this;
    this.fitter.tune(code, this.tuning);
    for (const node of code.constantsAt(code.root))
      program.set(node, this.scoring.alphabet.constant(code.values[node]));
  }
}
