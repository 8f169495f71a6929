import { isBetter } from './fitness.js';
import { Genome } from './genome.js';
import { type Improvement, recordImprovement } from './history.js';
import type { Representation } from './representation.js';
import { SCORE_SLOTS, Score, type Scorer, type Task } from './task.js';

const EMPTY_PROGRAM_LENGTH = 2 ** 20;

export interface EvaluatorOptions<Best = unknown> extends Pick<Task<Best>, 'compareErrors'> {
  maxEvaluations: number;
  /** Once error 0 is reached, asks the scorer for shorter answers only. */
  shortening: boolean;
  /** Told of each new best program; true ends the run there. The search itself never sees the goal. */
  onImprovement(improvement: Improvement): boolean;
}

/** The one way to a score: it counts every program, keeps the best, and ends the run. */
export class Evaluator<Best = unknown> {
  /** The score of the genome evaluated last. */
  readonly score: Float64Array = new Float64Array(SCORE_SLOTS);
  readonly improvements: Improvement[] = [];
  evaluations: number = 0;
  generation: number = 0;
  finished: boolean = false;
  /** Set when earlier scores no longer hold, because only shorter answers count now. */
  scoresOutdated: boolean = false;
  private readonly bestScore: Float64Array = new Float64Array(SCORE_SLOTS).fill(Infinity);
  private readonly bestProgram: Genome;
  private readonly suggestion: Genome;
  private readonly representation: Representation;
  private readonly scorer: Scorer<Best>;
  private readonly options: EvaluatorOptions<Best>;

  constructor(representation: Representation, scorer: Scorer<Best>, options: EvaluatorOptions<Best>) {
    this.representation = representation;
    this.scorer = scorer;
    this.options = options;
    // A chain's program has one gene more than its RPN genome: the terminal that it starts from.
    this.bestProgram = Genome.withCapacity(representation.maxSize + 1);
    this.suggestion = Genome.withCapacity(representation.maxSize + 1);
  }

  /** The best answer so far, or null if no program has been legal. */
  get best(): Best | null {
    if (this.improvements.length === 0) return null;
    return this.scorer.describe(this.bestProgram, this.bestScore[Score.root], this.bestScore[Score.error]);
  }

  evaluate(genome: Genome): Float64Array {
    const { score, bestScore } = this;
    const program = this.representation.express(genome);
    if (program.length > 0) {
      this.scorer.score(program, score);
    } else {
      score[Score.error] = Infinity;
      score[Score.length] = EMPTY_PROGRAM_LENGTH;
    }
    if (++this.evaluations >= this.options.maxEvaluations) this.finished = true;
    const error = score[Score.error];
    if (!(error < Infinity)) score[Score.error] = Infinity;
    else if (error <= bestScore[Score.error] && this.beatsBest(program)) this.keepAsBest(program);
    return score;
  }

  /** Writes the scorer's suggestion into `genome`, if it has one that fits. */
  takeSuggestion(genome: Genome): boolean {
    if (!this.scorer.suggest) return false;
    const { suggestion } = this;
    suggestion.length = 0;
    if (!this.scorer.suggest(suggestion) || suggestion.overflows) return false;
    this.representation.adopt(suggestion, genome);
    return !genome.overflows && this.representation.repair(genome);
  }

  private beatsBest(program: Genome): boolean {
    const { score, bestScore } = this;
    const error = score[Score.error];
    if (error === bestScore[Score.error] && score[Score.blurred] + bestScore[Score.blurred] > 0) {
      const answer = this.scorer.describe(program, score[Score.root], error);
      const order = this.options.compareErrors?.(answer, this.best as Best);
      if (order) return order < 0;
    }
    return isBetter(error, score[Score.length], bestScore[Score.error], bestScore[Score.length]);
  }

  private keepAsBest(program: Genome): void {
    const [error, length] = [this.score[Score.error], this.score[Score.length]];
    this.bestScore.set(this.score);
    this.bestProgram.copy(program);
    const improvement: Improvement = [this.evaluations, this.generation, error, length];
    recordImprovement(this.improvements, improvement);
    if (this.options.onImprovement(improvement)) this.finished = true;
    if (error === 0 && length > 0 && this.options.shortening && this.scorer.demandShorterThan) {
      this.scorer.demandShorterThan(length);
      this.scoresOutdated = true;
    }
  }
}
