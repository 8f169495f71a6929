import type { Genome } from './genome.js';
import type { Random } from './random.js';

/** How a primitive's unsigned 32-bit constant is drawn and changed. */
export interface ConstantKind {
  create(random: Random): number;
  mutate(constant: number, random: Random): number;
}

export interface Primitive {
  readonly name: string;
  /** 0 for a terminal. */
  readonly arity: number;
  /** How often one program may use it. Without this, any number of times. */
  readonly maxUses?: number;
  /** A program that leaves this terminal out is illegal, so creation and repair try to include it. */
  readonly required?: boolean;
  readonly constant?: ConstantKind;
}

/** The slots of the array that a scorer fills. Returning a fractional score would allocate. */
export enum Score {
  /** Lower is better, and 0 cannot be beaten. Infinity for an illegal program. */
  error = 0,
  /** Operations in the answer. For an illegal program, how far it is from a legal one. */
  length = 1,
  /** The position of the sub-expression that is the answer: the last gene, unless a part did better. */
  root = 2,
  /** Equal for programs that behave alike; diversity is counted in these. */
  key = 3,
  /** 1 where the error is rounded so coarsely that a different one may look the same. */
  blurred = 4,
}
export const SCORE_SLOTS = 5;

/** The help that a search asks of a scorer. A problem ignores what makes no sense for it. */
export interface ScoringOptions {
  /** Reads an illegal step as a legal one where the rules allow. */
  readonly lenientDecoding: boolean;
  /** Lets any sub-expression be the answer. */
  readonly subexpressions: boolean;
  readonly backpropagation: boolean;
  /** `demandShorterThan` will be called once error 0 is reached. */
  readonly shortening?: boolean;
}

/** Scores the programs of one run. A program is well-formed postfix that respects every `maxUses`. */
export interface Scorer<Best> {
  score(program: Genome, score: Float64Array): void;
  /** May write into `child` a promising relative of the program scored last. It is scored like any other. */
  suggest?(child: Genome): boolean;
  /** From now on only an answer of fewer than `length` operations is of interest. */
  demandShorterThan?(length: number): void;
  /** The answer at `root` of a legal program, as JSON. Not an evaluation, and it changes nothing. */
  describe(program: Genome, root: number, error: number): Best;
}

/** One instance of a problem, as the search sees it. It holds nothing of the exact solver. */
export interface Task<Best = unknown> {
  /** With a single terminal and only unary operators, programs are chains that start from that terminal. */
  readonly primitives: readonly Primitive[];
  /** The most genes that a program may have once its dead code is gone. */
  readonly maxProgramSize: number;
  /** Set where that size only guards against bloat, so that good programs are far smaller. */
  readonly prefersSmall?: boolean;
  createScorer(options: ScoringOptions, random: Random): Scorer<Best>;
  /** Where errors may be blurred: below 0 if the first answer's is truly the smaller, and 0 if they are equal. */
  compareErrors?(answer: Best, other: Best): number;
}
