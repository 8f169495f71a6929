import type { Budget } from './budget.js';
import type { CaseRow } from './case-matrix.js';
import { isBetter } from './fitness.js';
import { Front, ScoredProgram } from './front.js';
import { type Genome, primitiveOf } from './genome.js';
import type { Improvement } from './history.js';
import { SCORE_SLOTS, Score, type Scorer } from './task.js';

const EMPTY_PROGRAM_LENGTH = 2 ** 20;

export interface EvaluatorOptions {
  budget: Budget;
  arities: Uint8Array;
  /** Once error 0 is reached, asks the scorer for shorter answers only. */
  shortening: boolean;
  byCase: boolean;
  keepsFront: boolean;
  /** Told of each new best program; true ends the run there. The search itself never sees the goal. */
  onImprovement(improvement: Improvement, program: Genome): boolean;
}

/** The one way to a score: it counts every program, keeps the best, and ends the run. */
export class Evaluator<Best = unknown> {
  /** The score of the program evaluated last. */
  readonly score: Float64Array = new Float64Array(SCORE_SLOTS);
  readonly scorer: Scorer<Best>;
  readonly budget: Budget;
  readonly archive: Front | undefined;
  generation: number = 0;
  finished: boolean = false;
  /** Rises each time that earlier scores stop holding, because only shorter answers count now. */
  epoch: number = 0;
  protected readonly options: EvaluatorOptions;
  private readonly bestSoFar: ScoredProgram;
  private readonly countsOperators: boolean;
  private operatorsScored: number = 0;

  constructor(scorer: Scorer<Best>, options: EvaluatorOptions) {
    this.scorer = scorer;
    this.budget = options.budget;
    this.options = options;
    this.bestSoFar = new ScoredProgram();
    this.archive = options.keepsFront ? new Front() : undefined;
    this.countsOperators = scorer.applications === undefined;
  }

  /** The best answer so far, or null if no program has been legal. */
  get best(): Best | null {
    return this.bestSoFar.error === Infinity ? null : this.bestSoFar.describe(this.scorer);
  }

  get front(): Best[] | undefined {
    return this.archive?.members.map((member) => member.describe(this.scorer));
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

  /** Fills `score`. The caller pays for it. */
  protected measure(program: Genome): void {
    const { score } = this;
    if (program.length === 0) {
      score[Score.error] = Infinity;
      score[Score.length] = EMPTY_PROGRAM_LENGTH;
      return;
    }
    this.scorer.score(program, score);
    if (!(score[Score.error] < Infinity)) score[Score.error] = Infinity;
    if (this.countsOperators) this.countOperators(program);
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
    const { bestSoFar, scorer, generation } = this;
    bestSoFar.keep(program, this.score);
    scorer.exactOrder?.keepAsBest();
    const { error, length } = bestSoFar;
    const improvement = { evaluation: this.budget.evaluations, generation, error, length };
    if (this.options.onImprovement(improvement, program)) this.finished = true;
    if (error === 0 && length > 0 && this.options.shortening && scorer.demandShorterThan) {
      scorer.demandShorterThan(length);
      this.epoch++;
    }
  }
}
