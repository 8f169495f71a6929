import type { CaseRow } from './case-matrix.js';
import { Evaluator, type EvaluatorOptions } from './evaluator.js';
import { isBetter } from './fitness.js';
import { ScoredProgram } from './front.js';
import type { Genome } from './genome.js';
import type { Random } from './random.js';
import { Score, type Scorer } from './task.js';

export function sampleSize(cases: number, share: number): number {
  return Math.max(1, Math.round(cases * share));
}

/** Some of the cases, drawn without replacement. */
export class CaseSample {
  readonly total: number;
  readonly size: number;
  private readonly order: Int32Array;
  private readonly random: Random;

  constructor(total: number, size: number, random: Random) {
    this.total = total;
    this.size = size;
    this.order = Int32Array.from({ length: total }, (_, index) => index);
    this.random = random;
  }

  draw(): Int32Array {
    const { order, total, size } = this;
    for (let index = 0; index < size; index++) {
      const other = index + this.random.below(total - index);
      [order[index], order[other]] = [order[other], order[index]];
    }
    return order.slice(0, size).sort();
  }
}

/**
 * Scores each generation on a new sample of the cases, for that share of an evaluation. The generation's
 * best is then scored on all of them, and only such a score can be the run's best.
 */
export class SamplingEvaluator<Best> extends Evaluator<Best> {
  private readonly sample: CaseSample;
  private readonly champion: ScoredProgram;

  constructor(scorer: Scorer<Best>, options: EvaluatorOptions, sample: CaseSample) {
    super(scorer, options);
    this.sample = sample;
    this.champion = new ScoredProgram();
  }

  override beginGeneration(): void {
    this.champion.error = this.champion.length = Infinity;
    this.scorer.sampleCases?.(this.sample.draw());
  }

  override evaluate(program: Genome): Float64Array {
    const { score, budget, champion, sample } = this;
    // Paid first, so that the scorer's own trials need leave only the champion's evaluation.
    budget.chargeSample(sample.size, sample.total);
    this.measure(program);
    if (!budget.coversSample(sample.size)) this.finished = true;
    // The newest of equals, so that an elite which fits every sample is not judged again and again.
    if (!isBetter(champion.error, champion.length, score[Score.error], score[Score.length])) {
      champion.keep(program, score);
    }
    return score;
  }

  override endGeneration(): void {
    const { budget, champion } = this;
    this.scorer.sampleCases?.(null);
    // An illegal one too: a run must end on the evaluation that it held back, or its count would not repeat it.
    super.evaluate(champion.program);
    if (!budget.coversSample(this.sample.size)) this.finished = true;
  }
}

/** For a scorer that always runs every case: each program costs a whole evaluation, and selection sees a sample. */
export class MaskingEvaluator<Best> extends Evaluator<Best> {
  private readonly sample: CaseSample;
  private readonly sampledErrors: Float64Array;
  private cases: Int32Array = new Int32Array(0);

  constructor(scorer: Scorer<Best>, options: EvaluatorOptions, sample: CaseSample) {
    super(scorer, options);
    this.sample = sample;
    this.sampledErrors = new Float64Array(sample.size);
  }

  override get caseErrors(): CaseRow | undefined {
    return this.options.byCase ? this.sampledErrors : undefined;
  }

  override beginGeneration(): void {
    this.cases = this.sample.draw();
  }

  override evaluate(program: Genome): Float64Array {
    const { cases, sampledErrors } = this;
    const score = super.evaluate(program);
    if (score[Score.error] === Infinity) return score;
    const errors = this.scorer.caseErrors as CaseRow;
    let sum = 0;
    for (let index = 0; index < cases.length; index++) {
      sampledErrors[index] = errors[cases[index]];
      sum += sampledErrors[index];
    }
    score[Score.error] = sum;
    return score;
  }
}
