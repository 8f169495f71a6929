import { z } from 'zod';
import type { LoadedModules } from '../problems/problem.js';
import { algorithmOptionsSchema, defaultNameOf, resolveOptions } from './algorithm.js';
import { parseWith } from './config/validate.js';
import { LiveRun } from './live-run.js';
import type { PreparedInstance } from './prepared-instance.js';
import { type Algorithm, budgetOrDefault, type RunJob, STOP_RULES } from './records.js';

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

/** One run outside any experiment. Its seed is used as it is, so a stored run's seed repeats that run. */
export function startSingleRun<Best>(
  { problem, task, truth, tuning }: PreparedInstance<Best>,
  { seed, evaluations, generations, seconds, stop, ...options }: SingleRunOptions,
  modules: LoadedModules = new Map(),
): LiveRun<Best> {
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
