import { Genome, primitiveOf } from './genome.js';
import type { Revisits } from './revisits.js';
import { type CaseRow, isBetter } from './standings.js';
import { SCORE_SLOTS, Score, type Scorer } from './task.js';

/** Counts a run's evaluations, and says when there are none left. */
export class Budget {
  evaluations: number = 0;
  /** Cases that have been paid for and not yet scored. */
  private credit: number = 0;

  constructor(
    private limit: number,
    private readonly isOutOfTime?: () => boolean,
  ) {}

  get isSpent(): boolean {
    return this.evaluations >= this.limit;
  }

  get left(): number {
    return this.limit - this.evaluations;
  }

  /** How many programs can be scored on `sampled` of the cases, with one evaluation left over. */
  samplesLeft(sampled: number, cases: number): number {
    return Math.floor(((this.left - 1) * cases + this.credit) / sampled);
  }

  /** Pays for one program scored on every case. */
  charge(): void {
    this.evaluations++;
    if (this.isOutOfTime) this.readClock();
  }

  /** Pays for a scorer's own trials, if one evaluation is left over, which the run is then sure to make. */
  spend(evaluations: number): boolean {
    if (this.evaluations + evaluations >= this.limit) return false;
    this.evaluations += evaluations;
    return true;
  }

  /** Pays for that share of an evaluation. The count is rounded up. */
  chargeSample(sampled: number, cases: number): void {
    if (this.credit < sampled) {
      this.evaluations++;
      this.credit += cases;
    }
    this.credit -= sampled;
    if (this.isOutOfTime) this.readClock();
  }

  /** The clock only lowers the limit, so a run that has this limit from its start is the same run. */
  private readClock(): void {
    if (this.isOutOfTime?.()) this.limit = Math.min(this.limit, this.evaluations + 1);
  }
}

/** A copy of a program, with its score. */
export interface ScoredProgram {
  program: Genome;
  error: number;
  length: number;
  root: number;
}

export function withScore(program: Genome, score: Float64Array): ScoredProgram {
  return {
    program: program.clone(),
    error: score[Score.error],
    length: score[Score.length],
    root: score[Score.root],
  };
}

export const NO_PROGRAM: ScoredProgram = {
  program: Genome.withCapacity(0),
  error: Infinity,
  length: Infinity,
  root: 0,
};

/** Of all programs that a run has scored, those that none beats on both error and length. */
export class Front {
  /** Shortest first, so errors fall. */
  readonly members: ScoredProgram[] = [];

  consider(program: Genome, score: Float64Array): void {
    const { members } = this;
    const error = score[Score.error];
    const length = score[Score.length];
    let end = members.length;
    while (end > 0 && members[end - 1].length > length) end--;
    if (end > 0 && members[end - 1].error <= error) return;
    const start = end > 0 && members[end - 1].length === length ? end - 1 : end;
    while (end < members.length && members[end].error >= error) end++;
    members.splice(start, end - start, withScore(program, score));
  }
}

const EMPTY_PROGRAM_LENGTH = 2 ** 20;

/** A new best program. The first evaluation is number 1, and the first generation number 0. */
export interface Improvement {
  evaluation: number;
  generation: number;
  error: number;
  length: number;
}

export interface EvaluatorOptions {
  budget: Budget;
  arities: Uint8Array;
  /** Once error 0 is reached, asks the scorer for shorter answers only. */
  shortening: boolean;
  byCase: boolean;
  keepsFront: boolean;
  /** Told of each new best program; true ends the run there. The search itself never sees the goal. */
  onImprovement(improvement: Improvement, program: Genome): boolean;
  revisits?: Revisits;
}

/** The one way to a score: it counts every program, keeps the best, and ends the run. */
export class Evaluator<Best = unknown> {
  /** The score of the program evaluated last. */
  readonly score: Float64Array = new Float64Array(SCORE_SLOTS);
  readonly budget: Budget = this.options.budget;
  readonly archive: Front | undefined = this.options.keepsFront ? new Front() : undefined;
  generation: number = 0;
  finished: boolean = false;
  /** Rises each time that earlier scores stop holding, because only shorter answers count now. */
  epoch: number = 0;
  private bestSoFar: ScoredProgram = NO_PROGRAM;
  private readonly countsOperators: boolean = this.scorer.applications === undefined;
  private operatorsScored: number = 0;

  constructor(
    readonly scorer: Scorer<Best>,
    protected readonly options: EvaluatorOptions,
  ) {}

  /** The best answer so far, or null if no program has been legal. */
  get best(): Best | null {
    return this.describe(this.bestSoFar);
  }

  /** Null for an illegal program. */
  describe({ program, root, error }: ScoredProgram): Best | null {
    return error < Infinity ? this.scorer.describe(program, root, error) : null;
  }

  confirmBest(): void {
    const { program, error } = this.bestSoFar;
    if (error < Infinity) this.scorer.confirm?.(program, error);
  }

  get front(): Best[] | undefined {
    return this.archive?.members.map((member) => this.describe(member) as Best);
  }

  /** The most programs that the budget still pays for. */
  get programsLeft(): number {
    return this.budget.left;
  }

  get applications(): number {
    return this.scorer.applications ?? this.operatorsScored;
  }

  /** Of the program evaluated last, where selection reads them. */
  get caseErrors(): CaseRow | undefined {
    return this.options.byCase ? this.scorer.caseErrors : undefined;
  }

  /** Called before and after each generation. */
  beginGeneration(): void {}
  endGeneration(): void {}

  evaluate(program: Genome): Float64Array {
    const { score, budget } = this;
    this.measure(program);
    budget.charge();
    if (budget.isSpent) this.finished = true;
    const error = score[Score.error];
    if (error === Infinity) return score;
    this.archive?.consider(program, score);
    if (error <= this.bestSoFar.error && this.beatsBest()) this.keepAsBest(program);
    return score;
  }

  /** Fills `score`. Every program passes through here, on a sample of the cases or on all, and the caller pays for it. */
  protected measure(program: Genome): void {
    const { score } = this;
    if (program.length === 0) {
      score[Score.error] = Infinity;
      score[Score.length] = EMPTY_PROGRAM_LENGTH;
    } else {
      this.scorer.score(program, score);
      if (!(score[Score.error] < Infinity)) score[Score.error] = Infinity;
      if (this.countsOperators) this.countOperators(program);
    }
    this.options.revisits?.note(program, score, this.scorer.behaviour);
  }

  private countOperators({ genes, length }: Genome): void {
    const { arities } = this.options;
    for (let index = 0; index < length; index++) {
      this.operatorsScored += +(arities[primitiveOf(genes[index])] > 0);
    }
  }

  private beatsBest(): boolean {
    const { score, bestSoFar } = this;
    const order = score[Score.error] === bestSoFar.error ? this.scorer.exactOrder?.compareWithBest() : 0;
    if (order) return order < 0;
    return isBetter(score[Score.error], score[Score.length], bestSoFar.error, bestSoFar.length);
  }

  private keepAsBest(program: Genome): void {
    const { scorer, generation } = this;
    this.bestSoFar = withScore(program, this.score);
    scorer.exactOrder?.keepAsBest();
    const { error, length } = this.bestSoFar;
    const improvement = { evaluation: this.budget.evaluations, generation, error, length };
    if (this.options.onImprovement(improvement, program)) this.finished = true;
    if (error === 0 && length > 0 && this.options.shortening && scorer.demandShorterThan) {
      scorer.demandShorterThan(length);
      this.epoch++;
    }
  }
}
