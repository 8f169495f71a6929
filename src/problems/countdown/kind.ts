import { parseRpn } from '../../engine/program-tree.js';
import type { Presenter, ProblemKind, Tuning } from '../problem.js';
import {
  type CountdownConfig,
  type CountdownSettings,
  countdownSchema,
  instancesOf,
  labelOf,
  type PuzzleInstance,
} from './config.js';
import type { Answer } from './expression.js';
import { countdownTask } from './gp/task.js';
import { provePuzzle } from './proof.js';
import { OPERATORS, resolveRules, rulesText } from './rules.js';
import { puzzleSpace } from './space.js';

/**
 * The `best` preset for puzzles, tuned on TV rounds: a small population that restarts soon, and
 * mostly moves a number with its operator.
 */
export function countdownTuning(representation: 'tree' | 'rpn'): Tuning {
  return {
    population: 60,
    elites: 18,
    tournament: 5,
    crossoverRate: 0.3,
    mutationRate: 1,
    mutationWeights:
      representation === 'tree'
        ? { point: 1, subtree: 0, insert: 1, delete: 0, hoist: 0, swap: 0, move: 6 }
        : { point: 1, subtree: 0, insert: 0.5, delete: 0.25, hoist: 0, swap: 1, move: 8 },
    restartAfter: 10,
    // A puzzle's rules let an answer leave numbers out, so reading its parts is ordinary decoding.
    standard: { subexpressions: true },
  };
}

export const countdownPresenter: Presenter<PuzzleInstance, Answer> = {
  errorName: 'distance',
  errorMeaning: 'Distance: how far the result is from the target.',
  instanceName: 'puzzle',
  label: labelOf,
  size: { name: 'numbers', of: ({ numbers }) => numbers.length },
  view: ({ expression, rpn, steps }) => ({
    text: expression,
    tree: parseRpn(rpn.split(' '), (label) => (OPERATORS.some((operator) => operator === label) ? 2 : 0)),
    forms: [...(steps.length > 0 ? [{ label: 'Steps', lines: steps }] : []), { label: 'RPN', lines: [rpn] }],
  }),
  fitnessOf: ({ distance, operations }) => ({ error: distance, operations }),
  references: [],
};

export const countdownKind: ProblemKind<CountdownConfig, CountdownSettings, PuzzleInstance, Answer> = {
  schema: countdownSchema,
  defaultAlgorithms: ['tree', 'rpn', 'random'],
  tuning: (_, representation) => countdownTuning(representation),
  async expand(config, context) {
    const rules = resolveRules(config.rules);
    return { settings: { type: 'countdown', rules }, instances: await instancesOf(config, rules, context) };
  },
  writeOut: (settings, instances) => ({
    ...settings,
    puzzles: instances.map(({ numbers, target }) => ({ numbers, target })),
  }),
  groundTruth: ({ rules }, puzzle, _, options) => provePuzzle(puzzle, rules, options?.timed),
  space: ({ rules }, puzzle) => puzzleSpace(puzzle, rules),
  task: ({ rules }, puzzle) => countdownTask(puzzle, rules),
  presenter: ({ rules }) => ({ ...countdownPresenter, conditions: () => rulesText(rules) }),
};
