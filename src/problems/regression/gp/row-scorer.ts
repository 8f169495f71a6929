import type { Genome } from '../../../engine/genome.js';
import type { Random } from '../../../engine/random.js';
import type { Scorer, ScoringOptions } from '../../../engine/task.js';
import type { RegressionBest } from '../answer.js';
import { type DataSet, rowsOf } from '../data/data-set.js';
import type { TuningOptions } from '../fitting/levenberg-marquardt.js';
import type { Formula } from '../formula/formula.js';
import type { Box } from '../formula/poles.js';
import { Code } from '../kernel/code.js';
import type { Rows } from '../kernel/machine.js';
import { type Alphabet, asFloat } from './alphabet.js';

/** Within this many tolerances, rounding constants to floats may be all that keeps a formula from being exact. */
export const NEARLY_EXACT = 2e4;

/** What every scorer of a run works from. */
export interface Scoring {
  alphabet: Alphabet;
  box: Box;
  tolerance: number;
  /** The most nodes in a printed formula. */
  maxSize: number;
  maxProgramSize: number;
  fitsConstants: boolean;
  options: ScoringOptions;
  random: Random;
  /** Filled after each score, where selection reads it. */
  caseErrors: Float64Array | undefined;
}

export type ScorerKind = new (rows: DataSet, scoring: Scoring) => RowScorer;

/** Scores programs on one set of rows, under one reading of them. */
export abstract class RowScorer {
  abstract readonly applications: number;
  protected readonly code: Code = new Code(this.scoring.maxProgramSize);

  constructor(
    protected readonly rows: DataSet,
    protected readonly scoring: Scoring,
  ) {}

  /** Takes other rows, no more than it began with. */
  abstract load(rows: Rows): void;
  abstract score(program: Genome, score: Float64Array): void;
  suggest?(child: Genome): boolean;

  /** What the sub-expression at `root` stands for. It may disturb later scores. */
  formulaOf(program: Genome, root: number): Formula {
    this.scoring.alphabet.decode(program, this.code);
    return this.code.formulaAt(root, this.rows.variables);
  }

  /** Each step costs an evaluation. */
  protected tuningOf(
    steps: number,
    leastGain: number,
    round: (value: number) => number = asFloat,
  ): TuningOptions {
    return { steps, leastGain, round, spend: () => this.scoring.options.spend?.(1) ?? true };
  }
}

export function keepCaseErrors(caseErrors: Float64Array, residual: Float64Array): void {
  for (let row = 0; row < residual.length; row++) caseErrors[row] = Math.abs(residual[row]);
}

/** Equal for errors that differ only by rounding, which is as good as equal outputs, and free. */
export function keyOf(error: number, length: number, tolerance: number): number {
  // Exact formulas of each length count as different, so that shorter ones can be bred from them.
  return error <= tolerance ? -length : Math.fround((error / tolerance) * 1e-10);
}

/** The whole table and the sample each have a scorer, so that switching between them loses nothing. */
export function switchingScorer(
  rows: DataSet,
  scoring: Scoring,
  Kind: ScorerKind,
  describe: Scorer<RegressionBest>['describe'],
): Scorer<RegressionBest> {
  const whole = new Kind(rows, scoring);
  let current = whole;
  let sampled: RowScorer | undefined;
  let sample = new Int32Array(0);
  return {
    caseErrors: scoring.caseErrors,
    rewrites: scoring.fitsConstants,
    get applications() {
      return whole.applications + (sampled?.applications ?? 0);
    },
    describe,
    score: (program, score) => current.score(program, score),
    suggest: (child) => current.suggest?.(child) ?? false,
    sampleCases(cases) {
      current = whole;
      if (!cases) return;
      sampled ??= new Kind(rows, scoring);
      current = sampled;
      if (cases.length === sample.length && cases.every((row, index) => row === sample[index])) return;
      sample = cases.slice();
      sampled.load(rowsOf(rows, cases));
    },
  };
}
