import * as z from 'zod';
import type { Crossover, Mutation, OperatorFactory, Selection } from '../engine/operators.js';
import { type AlgorithmOptions, OPERATOR_KEYS, type OperatorKey } from '../engine/settings.js';
import { InputError } from '../errors.js';
import { namesModule } from '../experiment/algorithm.js';
import { functionSchema, parseWith } from '../experiment/config/validate.js';
import type { Member } from '../experiment/inspect.js';
import type { LiveRun } from '../experiment/live-run.js';
import type { OwnSearch } from '../experiment/own/search.js';
import type { Run, StopRule } from '../experiment/records.js';
import { singleRunSchema, startSingleRun } from '../experiment/single-run.js';
import type { BooleanConfig } from '../problems/boolean/config.js';
import type { BooleanAnswer } from '../problems/boolean/gates.js';
import type { Answer } from '../problems/countdown/expression.js';
import type { Puzzle } from '../problems/countdown/rules.js';
import type { ProblemDefinition } from '../problems/custom/definition.js';
import type { CustomBest } from '../problems/custom/scorer.js';
import type { RegressionBest } from '../problems/regression/answer.js';
import type { RegressionConfig } from '../problems/regression/config.js';
import { type Choice, choiceSchema, prepare } from './problems.js';

// biome-ignore lint/suspicious/noExplicitAny: takes an operator whatever its options, and leaves an inline one's readable.
type AnyOptions = any;

type BuiltInName<Key extends OperatorKey> = Extract<AlgorithmOptions[Key], string>;

/** The options of an algorithm in a config, with your own operators as functions. */
export interface EvolveOptions<Best = Answer> extends Omit<AlgorithmOptions, OperatorKey>, Choice {
  /** Default: 1. */
  seed?: number | string;
  /** The budget. With none of these three, 50,000. */
  evaluations?: number;
  generations?: number;
  seconds?: number;
  stop?: StopRule;
  /** Adds `distinct` to the result: how many different programs and behaviours the run scored. */
  countRevisits?: boolean;
  /** A stop rule of your own, asked after each generation. */
  until?(generation: Generation<Best>): boolean;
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
  ...choiceSchema.shape,
});

function start(problem: object, given: unknown): LiveRun {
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
  return startSingleRun(prepare(problem, { rules, instance, exact }, 'evolve'), { ...named, ...functions });
}

function generationOf(live: LiveRun): Generation<unknown> {
  const { bestError: _, length: __, generation, evaluations, ...sample } = live.sample();
  const bestError = live.lastImprovement?.error ?? null;
  const plain = { generation, evaluations, best: live.best, bestError, ...sample };
  const population = (): Member<unknown>[] => {
    if (live.generation === generation) return live.members();
    throw new InputError(
      `evolve: the population of generation ${generation} is gone. Ask before the next is made.`,
    );
  };
  // Not enumerable, so that a generation stays plain data that can be cloned and compared.
  return Object.defineProperty(plain, 'population', { value: population }) as Generation<unknown>;
}

/** One seeded run on a puzzle, a Boolean function, a regression benchmark or a problem of your own, a generation at a time. */
export function evolve(puzzle: Puzzle, options?: EvolveOptions): Evolution;
export function evolve(
  problem: BooleanConfig,
  options?: EvolveOptions<BooleanAnswer>,
): Evolution<BooleanAnswer>;
export function evolve(
  problem: RegressionConfig,
  options?: EvolveOptions<RegressionBest>,
): Evolution<RegressionBest>;
export function evolve<Value, Item extends { name: string }>(
  problem: ProblemDefinition<Value, Item>,
  options?: EvolveOptions<CustomBest>,
): Evolution<CustomBest>;
export function evolve(problem: object, options: EvolveOptions<unknown> = {}): Evolution<unknown> {
  const live = start(problem, options);
  let begun = false;
  let failure: { error: unknown } | undefined;
  function advance(): Generation<unknown> {
    begun = true;
    try {
      live.step();
      const generation = generationOf(live);
      const answer: unknown = options.until?.(generation);
      if (answer instanceof Promise) throw new InputError('evolve: until must not be async.');
      if (answer) live.stop();
      return generation;
    } catch (error) {
      failure = { error };
      throw error;
    }
  }
  function* generations(): Generator<Generation<unknown>> {
    if (failure) throw failure.error;
    while (!live.finished) yield advance();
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
