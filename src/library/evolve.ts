import { z } from 'zod';
import type { Crossover, Mutation, OperatorFactory, Selection } from '../engine/operators.js';
import { InputError } from '../errors.js';
import { type ExactSetting, exactSchema } from '../exact/schema.js';
import { OPERATOR_KEYS, type OperatorKey } from '../experiment/algorithm.js';
import { parseWith } from '../experiment/config/validate.js';
import type { Member } from '../experiment/inspect.js';
import type { LiveRun } from '../experiment/live-run.js';
import { namesModule } from '../experiment/module-references.js';
import type { OwnSearch } from '../experiment/own/search.js';
import type { AlgorithmOptions } from '../experiment/presets.js';
import type { Run, StopRule } from '../experiment/records.js';
import { singleRunSchema, startPuzzleRun, startSingleRun } from '../experiment/single-run.js';
import type { Answer } from '../problems/countdown/expression.js';
import { type Puzzle, type RulesInput, resolveRules } from '../problems/countdown/rules.js';
import type { ProblemDefinition } from '../problems/custom/definition.js';
import { expandDefinition } from '../problems/custom/kind.js';
import type { CustomBest } from '../problems/custom/task.js';
import { functionSchema, validPuzzle } from './arguments.js';

// biome-ignore lint/suspicious/noExplicitAny: takes an operator whatever its options, and leaves an inline one's readable.
type AnyOptions = any;

type BuiltInName<Key extends OperatorKey> = Extract<AlgorithmOptions[Key], string>;

/** The options of an algorithm in a config, with your own operators as functions. */
export interface EvolveOptions<Best = Answer> extends Omit<AlgorithmOptions, OperatorKey> {
  /** Default: 1. */
  seed?: number | string;
  /** The budget. With none of these three, 50,000. */
  evaluations?: number;
  generations?: number;
  seconds?: number;
  stop?: StopRule;
  /** A stop rule of your own, asked after each generation. */
  until?(generation: Generation<Best>): boolean;
  /** For a puzzle. */
  rules?: RulesInput;
  /** For a problem of your own: the name of an instance. Default: its first. */
  instance?: string;
  /** For a problem with cases: false skips the exact solver, and `{ maxOperations }` says how far it goes. */
  exact?: ExactSetting;
  search?: BuiltInName<'search'> | OwnSearch<AnyOptions>;
  selection?: BuiltInName<'selection'> | OperatorFactory<Selection, AnyOptions>;
  crossover?: BuiltInName<'crossover'> | OperatorFactory<Crossover, AnyOptions>;
  mutation?: BuiltInName<'mutation'> | OperatorFactory<Mutation, AnyOptions>;
}

export interface Generation<Best = Answer> {
  /** The first population is number 0. */
  generation: number;
  evaluations: number;
  /** The best program of the run so far. Null, like its error, until one is legal. */
  best: Best | null;
  bestError: number | null;
  /** Of this generation, as are the rest. Null if half of it is illegal. */
  medianError: number | null;
  /** Mean genes per genome, dead code included. */
  size: number;
  diversity: number;
  illegalShare: number;
  /** Every program of this generation. Ask before the next one is made. */
  population(): Member<Best>[];
}

/** A run that goes on as far as it is iterated. After a `break`, iterating again continues it. */
export interface Evolution<Best = Answer> extends Iterable<Generation<Best>> {
  /** The run so far, as a results folder would store it. If it has not begun, this runs it to its end. */
  result(): Run<Best>;
}

const evolveSchema = singleRunSchema.extend({
  until: functionSchema.optional(),
  rules: z.custom<RulesInput>().optional(),
  instance: z.string().optional(),
  exact: exactSchema,
});

function start(problem: object, given: unknown): LiveRun {
  const modules = new Map<string, unknown>();
  const options = parseWith(z.looseObject({}), given, 'evolve options');
  const functions: Record<string, unknown> = {};
  for (const key of OPERATOR_KEYS) {
    if (namesModule(options[key]))
      throw new InputError(`evolve: import your ${key}, and pass the function itself.`);
    if (typeof options[key] !== 'function') continue;
    functions[key] = options[key];
    delete options[key];
  }
  const { rules, instance, exact, until: _, ...named } = parseWith(evolveSchema, options, 'evolve');
  const parsed = { ...named, ...functions };
  if (!('primitives' in Object(problem))) {
    if (instance !== undefined) throw new InputError('evolve: instance is only for a problem of your own.');
    const resolved = resolveRules(rules);
    return startPuzzleRun(validPuzzle(problem, resolved), resolved, parsed, modules);
  }
  if (rules !== undefined) throw new InputError('evolve: rules are only for a puzzle.');
  const { settings, instances } = expandDefinition(
    {
      module: 'definition',
      digest: 'problem',
      exported: problem,
    },
    exact,
  );
  modules.set('problem', problem);
  return startSingleRun(settings, instance === undefined ? instances[0] : { id: instance }, parsed, modules);
}

function generationOf(live: LiveRun): Generation<unknown> {
  const { generation, evaluations, medianError, size, diversity, illegalShare } = live.sample();
  const bestError = live.lastImprovement?.error ?? null;
  const plain = {
    generation,
    evaluations,
    best: live.best,
    bestError,
    medianError,
    size,
    diversity,
    illegalShare,
  };
  const population = (): Member<unknown>[] => {
    if (live.generation === generation) return live.members();
    throw new InputError(
      `evolve: the population of generation ${generation} is gone. Ask before the next is made.`,
    );
  };
  // Not enumerable, so that a generation stays plain data that can be cloned and compared.
  return Object.defineProperty(plain, 'population', { value: population }) as Generation<unknown>;
}

/** One seeded run on a puzzle or on a problem of your own, a generation at a time. */
export function evolve(puzzle: Puzzle, options?: EvolveOptions): Evolution;
export function evolve<Value, Item extends { name: string }>(
  problem: ProblemDefinition<Value, Item>,
  options?: EvolveOptions<CustomBest>,
): Evolution<CustomBest>;
export function evolve(problem: object, options: EvolveOptions<unknown> = {}): Evolution<unknown> {
  const live = start(problem, options);
  let begun = false;
  let stopped = false;
  let failure: { error: unknown } | undefined;
  function advance(): Generation<unknown> {
    begun = true;
    try {
      live.step();
      const generation = generationOf(live);
      const answer: unknown = options.until?.(generation);
      if (answer instanceof Promise) throw new InputError('evolve: until must not be async.');
      stopped = Boolean(answer);
      return generation;
    } catch (error) {
      failure = { error };
      throw error;
    }
  }
  function* generations(): Generator<Generation<unknown>> {
    if (failure) throw failure.error;
    while (!live.finished && !stopped) yield advance();
  }
  return {
    [Symbol.iterator]: generations,
    result(): Run {
      // A run that broke off in mid-generation has no true result.
      if (failure) throw failure.error;
      if (!begun) for (const _ of generations());
      return live.result();
    },
  };
}
