import type { Random } from '../../../engine/random.js';
import { RPN_CROSSOVERS, RPN_MUTATIONS } from '../../../engine/representations/rpn-operators.js';
import { mixedMutation } from '../../../engine/representations/shared-operators.js';
import { TREE_CROSSOVERS, TREE_MUTATIONS } from '../../../engine/representations/tree-operators.js';
import type { Task } from '../../../engine/task.js';

export const PLAIN_MUTATION_WEIGHTS = {
  point: 2,
  subtree: 3,
  insert: 3,
  delete: 1,
  hoist: 0.5,
  swap: 0.5,
  move: 1,
};

/** What `tailored` means where a formula is no weighted sum, so that one algorithm serves both kinds of instance. */
export const PLAIN_OPERATORS: Task['tailored'] = {
  crossover: (context) =>
    (context.representation === 'tree' ? TREE_CROSSOVERS.subtree : RPN_CROSSOVERS.splice)(context),
  mutation(context) {
    const mutations = context.representation === 'tree' ? TREE_MUTATIONS : RPN_MUTATIONS;
    return mixedMutation(
      (name) => mutations[name](context),
      PLAIN_MUTATION_WEIGHTS,
      context.random as Random,
    );
  },
};
