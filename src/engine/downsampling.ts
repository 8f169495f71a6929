import { Evaluator, type EvaluatorOptions, NO_PROGRAM, type ScoredProgram, withScore } from './evaluator.js';
import type { Genome } from './genome.js';
import type { Random } from './random.js';
import { type CaseRow, isBetter } from './standings.js';
import { Score, type Scorer } from './task.js';

export function sampleSize(cases: number, share: number): number {
  return Math.max(1, Math.round(cases * share));
}

/** Some of the cases, drawn without replacement. */
export class CaseSample {
  cases: Int32Array = new Int32Array(0);
  private readonly order: Int32Array = new Int32Array(this.total).map((_, index) => index);

  constructor(
    readonly total: number,
    readonly size: number,
    private readonly random: Random,
  ) {}

  draw(): void {
    this.cases = new Int32Array(this.size).map((_, drawn) => this.random.drawFrom(this.order, drawn)).sort();
  }
}

/**
 * Scores each generation on a new sample of the cases, for that share of an evaluation. A program that passes
 * its whole sample is at once scored on all cases, and if none does, the generation's best is at its end.
 * Only such a score can be the run's best.
 */
export class SamplingEvaluator<Best> extends Evaluator<Best> {
  private champion: ScoredProgram = NO_PROGRAM;
  /** Of the shortest program that has passed every case. No other that is as long can become the best. */
  private rightLength: number = Infinity;
  /** What selection is to see of a program that has since been scored on all cases. */
  private sampledErrors: CaseRow | undefined;

  constructor(
    scorer: Scorer<Best>,
    options: EvaluatorOptions,
    private readonly sample: CaseSample,
  ) {
    super(scorer, options);
    // What a program does on the other cases is never seen.
    if (options.revisits) options.revisits.behaviours = undefined;
  }

  override get caseErrors(): CaseRow | undefined {
    return this.sampledErrors ?? super.caseErrors;
  }

  override get programsLeft(): number {
    return this.budget.samplesLeft(this.sample.size, this.sample.total);
  }

  override beginGeneration(): void {
    this.champion = NO_PROGRAM;
    this.sample.draw();
    this.scorer.sampleCases?.(this.sample.cases);
  }

  override evaluate(program: Genome): Float64Array {
    const { score, budget, champion, sample } = this;
    this.sampledErrors = undefined;
    // Paid first, so that the scorer's own trials need leave only the evaluation on all cases.
    budget.chargeSample(sample.size, sample.total);
    this.measure(program);
    // The newest of equals, so that an elite which fits every sample is not judged again and again.
    if (!isBetter(champion.error, champion.length, score[Score.error], score[Score.length])) {
      this.champion = withScore(program, score);
    }
    if (score[Score.error] === 0 && score[Score.length] < this.rightLength) this.check(program);
    if (this.programsLeft < 1) this.finished = true;
    return score;
  }

  override endGeneration(): void {
    const { budget, champion } = this;
    this.scorer.sampleCases?.(null);
    // A run must end on the evaluation that it held back, even of an illegal program, or its count would not repeat it.
    const isLast = this.programsLeft < 1;
    if (!budget.isSpent && (champion.error > 0 || isLast)) super.evaluate(champion.program);
    if (this.programsLeft < 1) this.finished = true;
  }

  /** Scores a program on all cases, and leaves it and its score as they were on the sample. */
  private check(program: Genome): void {
    const { score, scorer } = this;
    const onSample = score.slice();
    this.sampledErrors = super.caseErrors?.slice();
    scorer.sampleCases?.(null);
    super.evaluate(program.clone());
    if (score[Score.error] === 0) this.rightLength = Math.min(this.rightLength, score[Score.length]);
    scorer.sampleCases?.(this.sample.cases);
    score.set(onSample);
  }
}

/** For a scorer that always runs every case: each program costs a whole evaluation, and selection sees a sample. */
export class MaskingEvaluator<Best> extends Evaluator<Best> {
  private readonly sampledErrors: Float64Array = new Float64Array(this.sample.size);

  constructor(
    scorer: Scorer<Best>,
    options: EvaluatorOptions,
    private readonly sample: CaseSample,
  ) {
    super(scorer, options);
  }

  override get caseErrors(): CaseRow | undefined {
    return this.options.byCase ? this.sampledErrors : undefined;
  }

  override beginGeneration(): void {
    this.sample.draw();
  }

  override evaluate(program: Genome): Float64Array {
    const { sampledErrors } = this;
    const { cases } = this.sample;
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
