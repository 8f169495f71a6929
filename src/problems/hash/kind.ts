import { tree } from '../../engine/program-tree.js';
import { formatCount } from '../../format.js';
import { type Instance, type Presenter, type ProblemKind, type Tuning, withoutProof } from '../problem.js';
import { noiseFloor } from './avalanche.js';
import { randomCollisions } from './collisions.js';
import { type HashConfig, type HashSettings, hashSchema, instanceOf, settingsOf } from './config.js';
import { findingsOf, PUBLISHED } from './findings.js';
import { parseFunction, sourceOf, stepText } from './steps.js';
import { type HashAnswer, hashTask } from './task.js';

/** Good constants come from a large population that recombines them in place, and is never restarted. */
const AVALANCHE: Tuning = {
  population: 700,
  elites: 140,
  tournament: 4,
  crossoverRate: 0.7,
  mutation: 'point',
  restartAfter: 0,
};

/** A small population that restarts soon. */
const COLLISIONS: Tuning = {
  population: 60,
  elites: 18,
  tournament: 5,
  crossoverRate: 0.3,
  restartAfter: 10,
};

/** The `best` preset for hashes. */
function hashTuning({ fitness }: HashConfig, representation: 'tree' | 'rpn'): Tuning {
  return {
    ...(fitness === 'collisions' ? COLLISIONS : AVALANCHE),
    mutationRate: 1,
    mutationWeights:
      representation === 'tree'
        ? { point: 1, subtree: 0, insert: 1, delete: 0, hoist: 0, swap: 0, move: 6 }
        : { point: 1, subtree: 0, insert: 0.5, delete: 0.25, hoist: 0, swap: 1, move: 8 },
  };
}

function referencesOf(settings: HashSettings): Presenter['references'] {
  if (settings.fitness === 'collisions') {
    const { keys, tableSize } = settings;
    const error = randomCollisions(Array.isArray(keys) ? keys.length : keys, tableSize);
    return [{ label: 'random function', error }];
  }
  const published = PUBLISHED[settings.bits].map(({ label, bias }) => ({ label, error: bias }));
  if (settings.bits === 16) return published;
  return [{ label: 'noise floor', error: noiseFloor(settings.samples) }, ...published];
}

function hashPresenter(settings: HashSettings): Presenter<Instance, HashAnswer> {
  const { bits } = settings;
  const purpose = settings.fitness === 'collisions' ? ` for ${formatCount(settings.tableSize)} buckets` : '';
  return {
    errorName: settings.fitness === 'avalanche' ? 'bias' : 'collisions',
    errorMeaning:
      settings.fitness === 'avalanche'
        ? 'Bias: how far the output bits are from flipping half the time when an input bit flips.'
        : 'Collisions: the keys that fall in a bucket that is already taken.',
    instanceName: 'problem',
    label: () => `${bits}-bit hash${purpose}`,
    view({ function: text }) {
      const hash = parseFunction(text, bits);
      const chain = hash.steps.reduce(
        (operand, step) => tree(stepText(step, bits), operand),
        tree<string>('x'),
      );
      return { text, tree: chain, forms: [{ label: 'C', lines: sourceOf(hash, 'c').split('\n') }] };
    },
    fitnessOf: ({ bias, collisions, operations }) => ({ error: (bias ?? collisions) as number, operations }),
    references: referencesOf(settings),
    findings: ({ best }) => findingsOf(settings, parseFunction(best.function, bits), best),
  };
}

export const hashKind: ProblemKind<HashConfig, HashSettings, Instance, HashAnswer> = {
  schema: hashSchema,
  defaultAlgorithms: ['rpn', 'random'],
  tuning: hashTuning,
  async expand(config, context) {
    const settings = await settingsOf(config, context);
    return { settings, instances: [instanceOf(settings)] };
  },
  writeOut: (settings) => settings,
  groundTruth: () => withoutProof(),
  task: hashTask,
  presenter: hashPresenter,
};
