import { countdownTuning } from '../countdown/tuning.js';
import type { Tuning, TuningOf } from '../problem.js';
import { casesOf } from './cases.js';
import { type Definition, instancesOf } from './definition.js';

/** Past this, a large population's errors by case would not fit in memory. */
const MOST_CASES_FOR_LEXICASE = 10_000;
/** A program takes longer to grow than an answer to a puzzle does. */
const RESTART_AFTER = 40;

function changesFor(definition: Definition): Tuning {
  if (definition.score) return definition.returns === undefined ? {} : { restartAfter: RESTART_AFTER };
  const lists = [...new Set(instancesOf(definition).map((instance) => casesOf(definition, instance) ?? []))];
  if (lists.some(({ length }) => length > MOST_CASES_FOR_LEXICASE)) return { restartAfter: RESTART_AFTER };
  // Errors in real numbers are hardly ever equal, so plain lexicase would pick by one case alone.
  const isReal = lists.some((cases) =>
    cases.some(({ output }) => typeof output === 'number' && output % 1 !== 0),
  );
  return { restartAfter: RESTART_AFTER, selection: isReal ? 'epsilon-lexicase' : 'lexicase' };
}

/** The `best` preset for a user's problem. With neither cases nor types, it is the one for puzzles, as released. */
export function customTuning(definition: Definition): TuningOf {
  const changes = changesFor(definition);
  return (representation) => ({ ...countdownTuning(representation), ...changes });
}
