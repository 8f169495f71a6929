import type { Gene, ReadonlyGenome } from '../engine/genome.js';
import type { Child, Mutation, OperatorContext, OperatorFactory } from '../engine/operators.js';

export const MUTATION_NAMES = ['point', 'subtree', 'insert', 'delete', 'hoist', 'swap'] as const;
export type MutationName = (typeof MUTATION_NAMES)[number];

export type BuiltIn<Operator> = OperatorFactory<Operator, unknown>;

/** Writes `parent` with the genes from `from` up to `to` replaced by one. */
export function spliceGene(child: Child, parent: ReadonlyGenome, from: number, to: number, gene: Gene): void {
  child.append(parent, 0, from);
  child.push(gene);
  child.append(parent, to, parent.length);
}

/** One gene becomes another of the same arity. */
export const pointMutation: BuiltIn<Mutation> =
  ({ random, neighbourOf }) =>
  (parent, child) => {
    const position = random.below(parent.length);
    spliceGene(child, parent, position, position + 1, neighbourOf(parent.genes[position]));
  };

/** Each child gets one of the mutations, drawn by weight. */
export function mixedMutation(
  mutations: Record<MutationName, BuiltIn<Mutation>>,
  weights: Record<MutationName, number>,
  context: OperatorContext<unknown>,
): Mutation {
  const choices = MUTATION_NAMES.map((name) => mutations[name](context));
  const cumulative = Float64Array.from(MUTATION_NAMES, (name) => weights[name]);
  for (let index = 1; index < cumulative.length; index++) cumulative[index] += cumulative[index - 1];
  return (parent, child) => choices[context.random.weighted(cumulative)](parent, child);
}
