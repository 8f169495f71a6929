import type { Mutation, OperatorFactory } from '../operators.js';
import type { Random } from '../random.js';

export const MUTATION_NAMES = ['point', 'subtree', 'insert', 'delete', 'hoist', 'swap', 'move'] as const;
export type MutationName = (typeof MUTATION_NAMES)[number];

export type BuiltIn<Operator> = OperatorFactory<Operator, unknown>;

/** One gene becomes another of the same arity. */
export const pointMutation: BuiltIn<Mutation> =
  ({ random, neighbourOf }) =>
  (parent, child) => {
    const position = random.below(parent.length);
    child.append(parent, 0, parent.length);
    child.set(position, neighbourOf(parent.genes[position]));
  };

/** Each child gets one of the mutations, drawn by weight. */
export function mixedMutation(
  mutationNamed: (name: MutationName) => Mutation,
  weights: Record<MutationName, number>,
  random: Random,
): Mutation {
  const choices = MUTATION_NAMES.map(mutationNamed);
  const cumulative = Float64Array.from(MUTATION_NAMES, (name) => weights[name]);
  for (let index = 1; index < cumulative.length; index++) cumulative[index] += cumulative[index - 1];
  return (parent, child) => choices[random.weighted(cumulative)](parent, child);
}
