import type { Gene, Genome } from './genome.js';
import type { BuiltInContext, Crossover, Mutation } from './operators.js';
import type { Primitive } from './primitive-set.js';
import type { Random } from './random.js';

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
}
export const SCORE_SLOTS = 4;

/** The help that a search asks of a scorer. A problem ignores what makes no sense for it. */
export interface ScoringOptions {
  /** Reads an illegal step as a legal one where the rules allow. */
  readonly lenientDecoding: boolean;
  /** Lets any sub-expression be the answer. */
  readonly subexpressions: boolean;
  readonly backpropagation: boolean;
  readonly reading?: 'sum' | 'product';
  /** `demandShorterThan` will be called once error 0 is reached. */
  readonly shortening?: boolean;
  /** The algorithm's `maxSize`, where it sets one, for a problem whose answers have more nodes than genes. */
  readonly maxSize?: number;
  /** Selection reads `caseErrors`. */
  readonly byCase?: boolean;
  readonly countsRevisits?: boolean;
  /** Pays for programs that the scorer tries on its own, as in fitting constants. False if the budget cannot. */
  spend?(evaluations: number): boolean;
}

/** The programs of a run in which a primitive threw, and the first such error as a sentence. */
export interface Thrown {
  programs: number;
  first: string;
}

/** Scores the programs of one run. A program is well-formed postfix that respects every `maxUses`. */
export interface Scorer<Best> {
  score(program: Genome, score: Float64Array): void;
  /** For a costly score: is told the programs that will be scored next, in order, unless the run ends first. */
  prepare?(programs: readonly Genome[]): void;
  /**
   * Under `byCase`, the errors of the program scored last, in the order of the cases or of their sample.
   * An Int32Array holds a bit for each case, the lowest first, that is set where the program is wrong.
   */
  readonly caseErrors?: Float64Array | Int32Array;
  /** Under `countsRevisits`, where `Score.key` may not tell: a hash of the last program's outputs, or NaN. */
  readonly behaviour?: number;
  /** `score` may improve a program in place, making it neither longer nor deeper, and the genome inherits that. */
  readonly rewrites?: boolean;
  /** Scores on these cases alone from now on, or with null on all. The engine switches often. */
  sampleCases?(cases: Int32Array | null): void;
  /** Operator applications so far, look-ups included. Without it, each operator of a program counts once. */
  readonly applications?: number;
  /** May write into `child` a promising relative of the program scored last. It is scored like any other. */
  suggest?(child: Genome): boolean;
  /** From now on only an answer of fewer than `length` operations is of interest. */
  demandShorterThan?(length: number): void;
  /** For a scorer whose errors are rounded, so that two different ones may look the same. */
  readonly exactOrder?: {
    /** Below 0 if the error of the program scored last is truly less than the best's, and 0 if they are equal. */
    compareWithBest(): number;
    keepAsBest(): void;
  };
  /** Scores the run's best again for its result, and throws if that gives another error. No search sees it. */
  confirm?(program: Genome, error: number): void;
  /** Asked for the run's result. It throws if every program did. */
  tallyThrown?(): Thrown | undefined;
  /** Asked for the run's result: the calls of a module's score that were really made. */
  tallyCalls?(): number;
  /** The answer at `root` of a legal program, as JSON. Not an evaluation, and it changes nothing. */
  describe(program: Genome, root: number, error: number): Best;
}

/** One instance of a problem, as the search sees it. It holds nothing of the exact solver. */
export interface Task<Best = unknown> {
  /** With a single terminal and only unary operators, programs are chains that start from that terminal. */
  readonly primitives: readonly Primitive[];
  /** The type of a whole program. It makes the task typed: the scorer gets well-typed programs only. */
  readonly returns?: string;
  /** The most genes that a program may have once its dead code is gone. */
  readonly maxProgramSize: number;
  /** The most genes in a new random genome, where programs should start far below their limit. */
  readonly initialSize?: number;
  /** Set where that size only guards against bloat, so that good programs are far smaller. */
  readonly prefersSmall?: boolean;
  /** How many cases a program is scored on, where the scorer can give an error for each. */
  readonly cases?: number;
  /**
   * For a task that learns its cases only from a score. Scores as few of the run's first programs as will tell,
   * and keeps the results for their turns. 0 if there are none. If they are `required`, it tries others too.
   */
  findCases?(firstPrograms: Iterable<Genome>, required: boolean): number;
  /** The kinds of help that change nothing here, so that setting one earns a warning. */
  readonly ignores?: readonly ('lenientDecoding' | 'subexpressions' | 'backpropagation' | 'shortening')[];
  /** Programs can be read as products, and not only as sums. */
  readonly readsProducts?: boolean;
  /** Every run stores its front of error against length. */
  readonly keepsFront?: boolean;
  /** The operators that an algorithm gets by the name `tailored`. */
  readonly tailored?: {
    crossover?(context: BuiltInContext): Crossover;
    /** `front` gives the programs of the run's front so far, shortest first. */
    mutation?(context: BuiltInContext, front: () => readonly { program: Genome; error: number }[]): Mutation;
  };
  /** The gene that a token of a stored `rpn` stands for, where it is no primitive's name. */
  geneOf?(token: string): Gene | undefined;
  /** Where different genes hold the same constant: a 32-bit hash of its value. */
  hashConstant?(gene: Gene): number | undefined;
  /** A last check of an answer that meets the goal, such as on fresh points. The search is not told. */
  confirms?(answer: Best): boolean;
  /** Revises a run's answers for storing, where describing them can change their error or length. */
  conclude?(answers: { best: Best; front: Best[] }): { best: Best; front: Best[] };
  createScorer(options: ScoringOptions, random: Random): Scorer<Best>;
  /** Where errors are rounded: below 0 if the first answer's is truly the smaller, and 0 if they are equal. */
  compareErrors?(answer: Best, other: Best): number;
}
