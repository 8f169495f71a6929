import * as z from 'zod';
import { InputError } from '../errors.js';
import { type ExactSetting, exactSchema } from '../exact/reach.js';
import { parseWith } from '../experiment/config/validate.js';
import { choose, type PreparedInstance, prepareInstance } from '../experiment/single-run.js';
import { expandPuzzle, rulesSchema } from '../problems/countdown/config.js';
import {
  checkPuzzle,
  type Puzzle,
  type Rules,
  type RulesInput,
  resolveRules,
} from '../problems/countdown/rules.js';
import { directChannel } from '../problems/custom/calls.js';
import { DEFINITION, declaresCostly, instancesOf } from '../problems/custom/definition.js';
import { customTask } from '../problems/custom/kind.js';
import { customTuning, probe } from '../problems/custom/preset.js';
import { checkExact, moduleSpace, proveInstance } from '../problems/custom/proof.js';
import { checkDefinition } from '../problems/custom/validate.js';
import { problemKindOf } from '../problems/kinds.js';
import type { ProblemSettings } from '../problems/problem.js';

export interface Choice {
  /** For a puzzle: a preset's name, or options over one. Default: countdown. */
  rules?: RulesInput;
  /** For a problem with several instances: the name of one. Default: its first. */
  instance?: string;
  /** For a problem with cases: false skips the exact solver, and `{ maxOperations }` says how far it goes. */
  exact?: ExactSetting;
}

// Callers in plain JavaScript have no compiler to catch a wrong shape.

export const choiceSchema = z.strictObject({
  rules: rulesSchema.optional(),
  instance: z.string().optional(),
  exact: exactSchema,
});

const puzzleSchema = z.object({ numbers: z.array(z.number()), target: z.number() });

export function validPuzzle(given: unknown, rules: Rules): Puzzle {
  const puzzle = parseWith(puzzleSchema, given, 'puzzle');
  checkPuzzle(puzzle, rules);
  return puzzle;
}

/** A puzzle may be a row of a data set, with a `type` of its own. */
export function isPuzzle(problem: object): boolean {
  return !('primitives' in Object(problem)) && (!('type' in Object(problem)) || 'numbers' in problem);
}

const NO_INSTANCE = 'the problem has no instance named';

function prepareOwnProblem(
  problem: unknown,
  { instance: wanted, exact }: Choice,
  caller: string,
): PreparedInstance {
  const definition = checkDefinition(problem, DEFINITION);
  const instance = choose(instancesOf(definition), wanted, ({ name }) => [name], `${caller}: ${NO_INSTANCE}`);
  checkExact(definition, [instance], DEFINITION, exact);
  const channel = declaresCostly(definition) ? directChannel(definition) : undefined;
  const chosen = { definition, instance, module: DEFINITION, channel };
  return {
    problem: { type: DEFINITION },
    tuning: customTuning(probe(definition, DEFINITION, channel)),
    task: customTask(chosen),
    truth: () => ({ instance: { id: instance.name }, ...proveInstance(chosen, exact) }),
    space: () => moduleSpace(chosen, exact),
  };
}

/** A problem as a config writes it. */
function prepareBuiltInProblem(
  problem: object,
  { instance: wanted, exact }: Choice,
  caller: string,
): PreparedInstance {
  const kind = problemKindOf(problem);
  if (!kind.expandAtOnce) {
    throw new InputError(
      `${caller} takes a puzzle, a problem of your own, or one of type "boolean" or "regression". Give any other to runExperiment.`,
    );
  }
  const given = exact === undefined ? problem : { ...problem, exact };
  const { settings, instances } = kind.expandAtOnce(parseWith(kind.schema, given, 'problem'));
  return prepareInstance({
    settings: settings as ProblemSettings,
    instance: choose(instances, wanted, ({ id }) => [id], `${caller}: ${NO_INSTANCE}`),
  });
}

/** The instance that the library's function `caller` is to work on. */
export function prepare(problem: object, choice: Choice, caller: string): PreparedInstance {
  if (!isPuzzle(problem)) {
    if (choice.rules !== undefined) throw new InputError(`${caller}: rules are only for a puzzle.`);
    return ('primitives' in problem ? prepareOwnProblem : prepareBuiltInProblem)(problem, choice, caller);
  }
  if (choice.instance !== undefined)
    throw new InputError(`${caller}: instance is only for a problem that has instances, not for a puzzle.`);
  if (choice.exact !== undefined)
    throw new InputError(`${caller}: exact is only for a problem with cases, not for a puzzle.`);
  const rules = resolveRules(choice.rules);
  return prepareInstance(expandPuzzle(validPuzzle(problem, rules), rules));
}
