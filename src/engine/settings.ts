// Every search, selection, option and preset that a config can name.

import {
  flag,
  MAX_POPULATION,
  type Options,
  option,
  real,
  type SchemaOf,
  share,
  type ValuesOf,
  whole,
  wholeOrAuto,
} from './descriptors.js';
import { MUTATION_NAMES, type MutationName } from './operators.js';
import { hillClimbing, randomSearch, simulatedAnnealing } from './searches/baselines.js';
import { geneticProgramming } from './searches/gp.js';
import { type IslandOptions, islandsOption } from './searches/islands.js';
import { muPlusLambda } from './searches/mu-plus-lambda.js';
import { nsga2 } from './searches/nsga2.js';
import { doubleTournament, roulette, tournament, truncation } from './selections/by-fitness.js';
import { epsilonLexicase, lexicase } from './selections/lexicase.js';

export const SEARCHES = {
  gp: geneticProgramming,
  'mu-plus-lambda': muPlusLambda,
  nsga2,
  anneal: simulatedAnnealing,
  'hill-climb': hillClimbing,
  random: randomSearch,
};

export const SELECTIONS = {
  tournament,
  truncation,
  roulette,
  lexicase,
  'epsilon-lexicase': epsilonLexicase,
  'double-tournament': doubleTournament,
};

export const SEARCH_NAMES = Object.keys(SEARCHES) as (keyof typeof SEARCHES)[];
export const SELECTION_NAMES = Object.keys(SELECTIONS) as (keyof typeof SELECTIONS)[];
export const PRESET_NAMES = ['textbook', 'standard', 'best'] as const;
export const CROSSOVER_NAMES = {
  tree: ['subtree', 'fitting', 'koza'],
  rpn: ['splice', 'two-point'],
} as const;

/** The options that may name a user's module. */
export const OPERATOR_KEYS = ['search', 'selection', 'crossover', 'mutation'] as const;
export type OperatorKey = (typeof OPERATOR_KEYS)[number];

export interface OperatorModule {
  module: string;
  options?: Record<string, unknown>;
  digest?: string;
}

function oneOf<const Name extends string>(names: readonly Name[]): SchemaOf<Name> {
  return (zod) => zod.literal(names);
}

function operator<const Name extends string>(names: readonly Name[]): SchemaOf<Name | OperatorModule> {
  return (zod) =>
    zod.union([
      oneOf(names)(zod),
      zod.strictObject({
        module: zod.string().min(1).describe('A JavaScript module, relative to the config.'),
        options: zod.record(zod.string(), zod.json()).optional().describe('Passed to the module.'),
        digest: zod.string().optional().describe('The SHA-256 of the module, as results record it.'),
      }),
    ]);
}

const MAX_GENOME_SIZE = 1000;

const weights: SchemaOf<Partial<Record<MutationName, number>>> = (zod) =>
  zod.strictObject(Object.fromEntries(MUTATION_NAMES.map((name) => [name, real(0, 1e6)(zod).optional()])));

/** The options that belong to no one search or selection. */
const GENERAL = {
  search: option(
    operator(SEARCH_NAMES),
    'gp',
    'GP, another search or a baseline. All get the same decoding and budget.',
  ),
  representation: option(
    oneOf(['tree', 'rpn']),
    'tree',
    'Expression trees, or Forth-style strings of tokens.',
  ),
  preset: option(oneOf(PRESET_NAMES), 'best', 'Gives every other option its default.'),
  population: option(whole(1, MAX_POPULATION), 500, 'Programs in a generation.', { label: 'Population' }),
  islands: islandsOption,
  maxSize: option(
    wholeOrAuto(MAX_GENOME_SIZE),
    'auto',
    'The most genes in a genome; auto fits it to the problem.',
  ),
  maxDepth: option(
    (zod) => whole(1, MAX_GENOME_SIZE)(zod).nullable(),
    null,
    'The most operators between the root and a leaf.',
  ),
  creation: option(
    oneOf(['ramped', 'full', 'half-and-half', 'auto']),
    'ramped',
    "New genomes of every size, of the largest, or by Koza's ramped half-and-half; auto suits the problem.",
  ),
  start: option(
    (zod) => zod.array(zod.string().min(1)).max(MAX_POPULATION),
    [],
    'Programs, written as their rpn, that join the first population.',
  ),
  selection: option(operator(SELECTION_NAMES), 'tournament', 'How parents are chosen.'),
  preferShorter: option(flag, true, 'Breaks a tie on error by length. Under lexicase it is off by default.'),
  downsample: option(share, 1, 'The share of the cases that a generation is scored on.'),
  crossover: option(
    operator([...CROSSOVER_NAMES.tree, ...CROSSOVER_NAMES.rpn, 'tailored']),
    'subtree',
    'How two parents are joined.',
  ),
  crossoverRate: option(real(0, 1), 0.7, 'The chance that a child has two parents.', {
    label: 'Crossover rate',
  }),
  mutation: option(operator([...MUTATION_NAMES, 'mixed', 'tailored']), 'point', 'How a child is changed.'),
  mutationRate: option(real(0, 1), 0.3, 'The chance that a child is mutated, whether crossed or not.', {
    label: 'Mutation rate',
  }),
  mutationWeights: option(
    weights,
    { point: 4, subtree: 2, insert: 2, delete: 1, hoist: 0.5, swap: 2, move: 2 },
    'How often mixed mutation draws each kind. A kind left out keeps its default.',
    { under: { option: 'mutation', values: ['mixed'] } },
  ),
  reading: option(
    oneOf(['sum', 'product']),
    'sum',
    'In regression: a program is a sum whose weights are fitted, or a product whose exponents are.',
  ),
  lenientDecoding: option(flag, false, 'Reads an illegal step as a legal one where the rules allow.'),
  subexpressions: option(flag, false, 'Lets any sub-expression be the answer.'),
  diversity: option(flag, false, 'Ranks all but one program of each value last.'),
  restartAfter: option(whole(0, 1e9), 0, 'Starts afresh after this many stale generations; 0 never does.'),
  backpropagation: option(flag, false, 'Looks up the value that one node needs among those already seen.'),
  shortening: option(flag, false, 'After an exact answer, searches among shorter programs only.'),
};

/** One table that has the options of all descriptors in a list. */
type OptionsOf<List extends Record<string, { options: Options }>> = {
  [Name in keyof List]: (options: List[Name]['options']) => void;
}[keyof List] extends (options: infer All extends Options) => void
  ? All
  : never;

function optionsOf<List extends Record<string, { options: Options }>>(list: List): OptionsOf<List> {
  return Object.assign({}, ...Object.values(list).map(({ options }) => options));
}

export const OPTIONS = { ...GENERAL, ...optionsOf(SEARCHES), ...optionsOf(SELECTIONS) };

/** An algorithm's options as a config gives them, without its name and sweep. */
export type AlgorithmOptions = Partial<ValuesOf<typeof OPTIONS>>;

/** An algorithm with every option written out. */
export interface ResolvedOptions extends ValuesOf<typeof OPTIONS> {
  islands: IslandOptions | null;
  mutationWeights: Record<MutationName, number>;
}

/** Those that name no operator. */
export type SearchSettings = Omit<ResolvedOptions, OperatorKey>;

/**
 * What `best` changes where a sample of the cases has errors in whole numbers. There many programs tie or seem
 * alike, so the shortest would crowd out the rest, and one lucky sample would make all later ones seem stale.
 */
export const ON_A_SAMPLE: AlgorithmOptions = {
  preferShorter: undefined,
  diversity: false,
  restartAfter: 0,
};

/** What a preset changes in the usual values. The sizes and rates that suit a problem come from its own tuning. */
export function presetOptions(
  preset: ResolvedOptions['preset'],
  representation: ResolvedOptions['representation'],
): AlgorithmOptions {
  const textbook: AlgorithmOptions = { crossover: CROSSOVER_NAMES[representation][0] };
  const standard: AlgorithmOptions = { ...textbook, lenientDecoding: true, mutation: 'mixed' };
  const best: AlgorithmOptions = {
    ...standard,
    creation: 'auto',
    crossover: representation === 'tree' ? 'subtree' : 'two-point',
    subexpressions: true,
    diversity: true,
    backpropagation: true,
    shortening: true,
  };
  return { textbook, standard, best }[preset];
}
