import type { ProblemKind } from '../problem.js';
import type { BooleanAnswer } from './answer.js';
import { expandFunctions } from './expand.js';
import { booleanTask } from './gp/task.js';
import { booleanTuning } from './gp/tuning.js';
import { type BooleanInstance, functionOf, isBenchmark, tableOf } from './instance.js';
import { booleanPresenter } from './presenter.js';
import { proveFunction } from './proof.js';
import { type BooleanConfig, type BooleanSettings, booleanSchema } from './schema.js';

export const booleanKind: ProblemKind<BooleanConfig, BooleanSettings, BooleanInstance, BooleanAnswer> = {
  schema: booleanSchema,
  defaultAlgorithms: ['tree', 'rpn', 'random'],
  tuning: booleanTuning,
  expand: async (config, context) => expandFunctions(config, context),
  writeOut: (settings, instances) => ({
    type: settings.type,
    ...(settings.gates && { gates: settings.gates }),
    ...(settings.exact !== undefined && { exact: settings.exact }),
    functions: instances.map((instance) =>
      isBenchmark(instance) ? instance.id : { table: tableOf(settings, instance) },
    ),
  }),
  groundTruth: (settings, instance) => proveFunction(functionOf(settings, instance), settings.exact),
  task: (settings, instance) => booleanTask(functionOf(settings, instance)),
  presenter: () => booleanPresenter,
};
