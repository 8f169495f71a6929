import { InputError } from '../errors.js';
import type { ExactSetting } from '../exact/reach.js';
import { parseWith } from '../experiment/config/validate.js';
import { choose, type PreparedInstance, prepareInstance } from '../experiment/single-run.js';
import { directChannel } from '../problems/custom/calls.js';
import { declaresCostly, instancesOf } from '../problems/custom/definition.js';
import { customTask } from '../problems/custom/kind.js';
import { customTuning, probe } from '../problems/custom/preset.js';
import { checkExact, proveInstance } from '../problems/custom/proof.js';
import { checkDefinition } from '../problems/custom/validate.js';
import { problemKindOf } from '../problems/kinds.js';
import type { ProblemSettings } from '../problems/problem.js';

/** What messages call a problem that is given as an object. */
export const DEFINITION = 'definition';

interface Choice {
  instance?: string;
  exact?: ExactSetting;
}

const NO_INSTANCE = 'evolve: the problem has no instance named';

export function prepareOwnProblem(problem: unknown, { instance: wanted, exact }: Choice): PreparedInstance {
  const definition = checkDefinition(problem, DEFINITION);
  const instance = choose(instancesOf(definition), wanted, ({ name }) => [name], NO_INSTANCE);
  checkExact(definition, [instance], DEFINITION, exact);
  const channel = declaresCostly(definition) ? directChannel(definition) : undefined;
  const chosen = { definition, instance, module: DEFINITION, channel };
  return {
    problem: { type: DEFINITION },
    tuning: customTuning(probe(definition, DEFINITION, channel)),
    task: customTask(chosen),
    truth: () => ({ instance: { id: instance.name }, ...proveInstance(chosen, exact) }),
  };
}

/** A problem as a config writes it. */
export function prepareBuiltInProblem(
  problem: object,
  { instance: wanted, exact }: Choice,
): PreparedInstance {
  const kind = problemKindOf(problem);
  if (!kind.expandAtOnce) {
    throw new InputError(
      'evolve takes a puzzle, a problem of your own, or one of type "boolean" or "regression". Give any other to runExperiment.',
    );
  }
  const given = exact === undefined ? problem : { ...problem, exact };
  const { settings, instances } = kind.expandAtOnce(parseWith(kind.schema, given, 'problem'));
  return prepareInstance({
    settings: settings as ProblemSettings,
    instance: choose(instances, wanted, ({ id }) => [id], NO_INSTANCE),
  });
}
