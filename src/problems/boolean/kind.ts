import { parseRpn } from '../../engine/program-tree.js';
import { ON_A_SAMPLE } from '../../engine/settings.js';
import type { Presenter, ProblemKind, Tuning } from '../problem.js';
import { compileGates } from './compile.js';
import { type BooleanConfig, booleanSchema, expandFunctions, readExcluded } from './config.js';
import { type BooleanInstance, type BooleanSettings, functionOf, isBenchmark, tableOf } from './functions.js';
import { arityOf, type BooleanAnswer } from './gates.js';
import { booleanTask } from './gp/task.js';
import { functionSpace, proveFunction } from './proof.js';

/**
 * The `best` preset for Boolean functions. Lexicase keeps the members that alone have some row right,
 * and crossover joins them. Progress comes a row at a time, so a run is given long before it restarts.
 */
export function booleanTuning(): Tuning {
  return {
    population: 60,
    elites: 18,
    selection: 'lexicase',
    // Of formulas with the same table, `diversity` then keeps the shortest.
    preferShorter: true,
    tournament: 5,
    crossoverRate: 0.7,
    mutationRate: 0.3,
    mutationWeights: { point: 4, subtree: 2, insert: 2, delete: 2, hoist: 0.2, swap: 1, move: 2 },
    restartAfter: 60,
    // Annealing, the strongest baseline, does three times better when it stays this cool.
    temperature: 0.03,
    cooling: 1,
    // Some small part of almost any formula fits a few rows.
    sampled: { ...ON_A_SAMPLE, population: 200, subexpressions: false },
  };
}

const booleanPresenter = (settings: BooleanSettings): Presenter<BooleanInstance, BooleanAnswer> => ({
  errorName: 'error',
  errorMeaning: "Error: the count of the truth table's rows that a formula gets wrong.",
  conditions: (instance) => `with the gates ${functionOf(settings, instance).gates.join(', ').toUpperCase()}`,
  instanceName: 'function',
  label: ({ id }) => id,
  size: { name: 'inputs', of: ({ inputs }) => inputs },
  view: ({ expression, rpn }) => ({
    text: expression,
    tree: parseRpn(rpn.split(' '), arityOf),
    forms: [{ label: 'RPN', lines: [rpn] }],
  }),
  references: [],
});

export const booleanKind: ProblemKind<BooleanConfig, BooleanSettings, BooleanInstance, BooleanAnswer> = {
  schema: booleanSchema,
  defaultAlgorithms: ['tree', 'rpn', 'random'],
  tuning: booleanTuning,
  expand: async (config, context) => expandFunctions(config, context, await readExcluded(config, context)),
  // A deal with no seed of its own takes a config's default, not the run's seed.
  expandAtOnce: (config) => expandFunctions(config, { seed: '1', warn() {} }),
  writeOut: (settings, instances) => ({
    type: settings.type,
    ...(settings.gates && { gates: settings.gates }),
    ...(settings.exact !== undefined && { exact: settings.exact }),
    functions: instances.map((instance) =>
      isBenchmark(instance) ? instance.id : { table: tableOf(settings, instance) },
    ),
  }),
  groundTruth: (settings, instance) => proveFunction(functionOf(settings, instance), settings.exact),
  space: (settings, instance) => functionSpace(functionOf(settings, instance), settings.exact),
  task: (settings, instance) => booleanTask(functionOf(settings, instance)),
  compile: compileGates,
  presenter: booleanPresenter,
};
