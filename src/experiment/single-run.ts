import { z } from 'zod';
import type { Task } from '../engine/task.js';
import { InputError } from '../errors.js';
import { MAX_GP_NUMBERS } from '../problems/countdown/gp/task.js';
import { toInstance } from '../problems/countdown/instance.js';
import type { Puzzle, Rules } from '../problems/countdown/rules.js';
import { problemKindOf } from '../problems/kinds.js';
import type { Instance, LoadedModules, ProblemSettings, Tuning } from '../problems/problem.js';
import { algorithmOptionsSchema, defaultNameOf, resolveOptions } from './algorithm.js';
import { parseWith } from './config/validate.js';
import { LiveRun } from './live-run.js';
import { type Algorithm, budgetOrDefault, type InstanceRecord, type RunJob, STOP_RULES } from './records.js';

export const singleRunSchema = algorithmOptionsSchema.extend({
  seed: z.union([z.int(), z.string().min(1)]).default(1),
  evaluations: z.int().min(1).optional(),
  generations: z.int().min(1).optional(),
  seconds: z.number().gt(0).optional(),
  stop: z.enum(STOP_RULES).default('optimal'),
});

type SingleRunOptions = z.infer<typeof singleRunSchema>;

export function parseSingleRun(options: unknown, place: string): SingleRunOptions {
  return parseWith(singleRunSchema, options, place);
}

/** What one run is made on. */
export interface Subject {
  problem: ProblemSettings;
  task: Task;
  /** Asked last, since a proof takes time and the options may be wrong. */
  truth(): InstanceRecord;
  tuning?(representation: 'tree' | 'rpn'): Tuning | undefined;
}

export function subjectOf(
  problem: ProblemSettings,
  instance: Instance,
  modules: LoadedModules = new Map(),
): Subject {
  const kind = problemKindOf(problem);
  return {
    problem,
    task: kind.task(problem, instance, modules),
    truth: () => ({ instance, ...kind.groundTruth(problem, instance, modules) }),
    tuning: (representation) => kind.tuning?.(kind.writeOut(problem, [instance]), representation),
  };
}

/** One run outside any experiment. Its seed is used as it is, so a stored run's seed repeats that run. */
export function startSingleRun(
  { problem, task, truth, tuning }: Subject,
  { seed, evaluations, generations, seconds, stop, ...options }: SingleRunOptions,
  modules: LoadedModules = new Map(),
): LiveRun {
  const settings = resolveOptions(options, tuning);
  const job: RunJob = {
    seed,
    budget: budgetOrDefault({ evaluations, generations, seconds }),
    stop,
    problem,
    truth: truth(),
    algorithm: { name: defaultNameOf(settings), ...settings } as Algorithm,
    repeat: 0,
  };
  return new LiveRun(job, task, modules, { seed: String(seed) });
}

export function startPuzzleRun(
  puzzle: Puzzle,
  rules: Rules,
  options: SingleRunOptions,
  modules?: LoadedModules,
): LiveRun {
  if (puzzle.numbers.length > MAX_GP_NUMBERS) {
    throw new InputError(`GP takes at most ${MAX_GP_NUMBERS} numbers, not ${puzzle.numbers.length}.`);
  }
  return startSingleRun(subjectOf({ type: 'countdown', rules }, toInstance(puzzle, rules)), options, modules);
}
