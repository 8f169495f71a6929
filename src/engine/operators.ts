import { cumsum } from 'd3-array';
import type { Gene, Genome, ReadonlyGenome } from './genome.js';
import type { PrimitiveSet } from './primitive-set.js';
import type { Random } from './random.js';
import type { Grower } from './representations/grower.js';
import type { Standings } from './standings.js';

/** The child that an operator writes. It starts empty; one that grows too big is replaced by its parent. */
export interface Child extends ReadonlyGenome, Pick<Genome, 'push' | 'append' | 'splice' | 'set'> {}

export type Crossover = (mother: ReadonlyGenome, father: ReadonlyGenome, child: Child) => void;
export type Mutation = (parent: ReadonlyGenome, child: Child) => void;
/** Called once a generation. What it returns picks one parent, by position, on each call. */
export type Selection = (standings: Standings) => () => number;

/** What an operator is given once, at the start of a run. */
export interface OperatorContext<Options = Record<string, unknown>> {
  /** The run's only source of chance. */
  readonly random: Pick<Random, 'fraction' | 'below' | 'chance' | 'pick' | 'shuffle'>;
  readonly options: Options;
  readonly representation: 'tree' | 'rpn';
  /** The most genes that a child may have. */
  readonly maxSize: number;
  arityOf(gene: Gene): number;
  /** Where the subtree that ends at `root` begins. In an RPN string that lacks operands, 0. */
  subtreeStart(genome: ReadonlyGenome, root: number): number;
  randomTerminal(): Gene;
  randomOperator(): Gene;
  /** A terminal or an operator, with even odds; in a chain, always an operator. */
  randomToken(): Gene;
  /** Another gene of the same arity and types. */
  neighbourOf(gene: Gene): Gene;
  /** The type of a gene's value. In a problem without types, all genes have the same. */
  typeOf(gene: Gene): string;
  /** Adds a random subtree with that many operators. With types, about that many, and by default of the program's type. */
  growSubtree(child: Child, operators: number, type?: string): void;
}

/** The built-in operators may also draw in bulk, and read the grammar. */
export interface BuiltInContext<Options = unknown> extends OperatorContext<Options> {
  readonly random: Random;
  readonly primitives: PrimitiveSet;
  readonly grower: Grower;
}

export type OperatorFactory<Operator, Options = Record<string, unknown>> = (
  context: OperatorContext<Options>,
) => Operator;

export const MUTATION_NAMES = ['point', 'subtree', 'insert', 'delete', 'hoist', 'swap', 'move'] as const;
export type MutationName = (typeof MUTATION_NAMES)[number];

export type BuiltIn<Operator> = (context: BuiltInContext) => Operator;

/** Each child gets one of the mutations, drawn by weight. */
export function mixedMutation(
  mutationNamed: (name: MutationName) => Mutation,
  weights: Record<MutationName, number>,
  random: Random,
): Mutation {
  const choices = MUTATION_NAMES.map(mutationNamed);
  const cumulative = cumsum(MUTATION_NAMES, (name) => weights[name]);
  return (parent, child) => choices[random.weighted(cumulative)](parent, child);
}
