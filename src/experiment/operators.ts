import type { ScoredProgram } from '../engine/evaluator.js';
import type { Lineage } from '../engine/lineage.js';
import {
  type Crossover,
  type Mutation,
  type MutationName,
  mixedMutation,
  type Selection,
} from '../engine/operators.js';
import type { Encoding } from '../engine/representations/encoding.js';
import { onIslands } from '../engine/searches/islands.js';
import type { Search } from '../engine/searches/search.js';
import { type OperatorKey, SEARCHES, SELECTIONS } from '../engine/settings.js';
import type { Task } from '../engine/task.js';
import { InputError } from '../errors.js';
import type { Attachments } from '../problems/problem.js';
import { type RunSettings, reads } from './algorithm.js';
import { OwnOperator } from './own/operators.js';
import { guardedSearch } from './own/search.js';

function noneTailored(role: string): never {
  throw new InputError(`${role} cannot be "tailored", since this problem has no ${role} of its own.`);
}

/** The search and the operators that an algorithm names: built-in ones, the problem's own, or a user's behind a guard. */
export function operatorsOf(
  { tailored }: Task,
  settings: RunSettings,
  encoding: Encoding,
  run: { modules: Attachments; lineage?: Lineage; maxCapacity: number; front(): ScoredProgram[] },
): { search: Search<unknown>; selection: Selection; crossover: Crossover; mutation: Mutation } {
  const { modules, lineage, maxCapacity, front } = run;
  const { search, islands, selection, crossover, mutation, mutationWeights } = settings;
  const context = { ...encoding.context, options: settings };
  const own = (role: OperatorKey): OwnOperator =>
    new OwnOperator(role, settings[role], modules, encoding.context);
  const watched = <Operator extends Crossover | Mutation>(name: string, operator: Operator): Operator =>
    lineage?.watch(name, operator) ?? operator;
  const builtInMutation = (name: MutationName): Mutation =>
    watched(`${name} mutation`, encoding.mutations[name](context));

  function crossoverOf(): Crossover {
    if (typeof crossover !== 'string') return own('crossover').asCrossover();
    if (crossover !== 'tailored') return encoding.crossovers[crossover](context);
    return tailored?.crossover?.(context) ?? noneTailored('crossover');
  }

  function mutationOf(): Mutation {
    if (typeof mutation !== 'string') return watched('own mutation', own('mutation').asMutation());
    if (mutation === 'mixed') return mixedMutation(builtInMutation, mutationWeights, context.random);
    if (mutation !== 'tailored') return builtInMutation(mutation);
    return watched('tailored mutation', tailored?.mutation?.(context, front) ?? noneTailored('mutation'));
  }

  const onOneIsland =
    typeof search === 'string'
      ? (SEARCHES[search].run as Search<unknown>)
      : guardedSearch(own('search'), maxCapacity);
  return {
    search: islands && reads(settings, 'islands') ? onIslands(onOneIsland, islands) : onOneIsland,
    selection:
      typeof selection === 'string' ? SELECTIONS[selection].create(context) : own('selection').asSelection(),
    crossover: watched(`${typeof crossover === 'string' ? crossover : 'own'} crossover`, crossoverOf()),
    mutation: mutationOf(),
  };
}
