import type { Genome } from '../../../engine/genome.js';
import { Score } from '../../../engine/task.js';
import { FormulaFitter } from '../fitting/fitters.js';
import type { TuningOptions } from '../fitting/levenberg-marquardt.js';
import { ARITY_OF, Code, Op } from '../kernel/code.js';
import type { Rows } from '../kernel/machine.js';
import { asFloat } from './alphabet.js';
import { LookUp } from './look-up.js';
import { keyOf, type RowScorer, type Scoring } from './row-scorer.js';

const TUNED_SHARE = 0.1;
/** Where the look-up's two rows lie in the table: away from the ends and the middle, where 0 and 1 often are. */
const PROBES = { first: 0.38, second: 0.71 };

/** Scores a program just as it is written. */
export class PlainScorer implements RowScorer {
  private readonly code: Code;
  private readonly fitter: FormulaFitter;
  private readonly tuning: TuningOptions;
  private readonly lookUp: LookUp | undefined;
  /** The look-up's entry for each node. */
  private readonly entries: Int32Array;

  constructor(
    rows: Rows,
    private readonly scoring: Scoring,
  ) {
    const { alphabet, maxProgramSize, options } = scoring;
    this.code = new Code(maxProgramSize);
    this.fitter = new FormulaFitter(rows, maxProgramSize);
    this.tuning = { steps: 6, leastGain: 0.01, spend: () => options.spend?.(1) ?? true, round: asFloat };
    this.lookUp = options.backpropagation ? new LookUp(alphabet, scoring.maxSize) : undefined;
    this.entries = new Int32Array(maxProgramSize);
    this.load(rows);
  }

  get applications(): number {
    return this.fitter.machine.applications + (this.lookUp?.applications ?? 0);
  }

  load(rows: Rows): void {
    const { target } = rows;
    this.fitter.machine.load(rows);
    this.lookUp?.aimAt(
      target[(PROBES.first * target.length) | 0],
      target[(PROBES.second * target.length) | 0],
    );
  }

  suggest(child: Genome): boolean {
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
    if (lookUp && error < Infinity) this.remember(program, lookUp);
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
    if (!caseErrors) return;
    const residual = machine.kernel.view(machine.residualOf(column));
    for (let row = 0; row < residual.length; row++) caseErrors[row] = Math.abs(residual[row]);
  }

  private tune(program: Genome): void {
    const { code } = this;
    this.fitter.tune(code, this.tuning);
    for (const node of code.constantsAt(code.root))
      program.set(node, this.scoring.alphabet.constant(code.values[node]));
  }

  private remember({ genes }: Genome, lookUp: LookUp): void {
    const { code, entries } = this;
    const { columns, kernel } = this.fitter.machine;
    const { doubles, rows } = kernel;
    const [first, second] = [(PROBES.first * rows) | 0, (PROBES.second * rows) | 0];
    lookUp.begin(code.length);
    for (let node = 0; node < code.length; node++) {
      const op: Op = code.ops[node];
      const at = columns[node] / 8;
      entries[node] = lookUp.add(
        op === Op.constant ? code.values[node] : doubles[at + first],
        op === Op.constant ? code.values[node] : doubles[at + second],
        genes[node],
        ARITY_OF[op] === 2 ? entries[code.leftOf(node)] : -1,
        ARITY_OF[op] > 0 ? entries[node - 1] : -1,
      );
    }
  }
}
