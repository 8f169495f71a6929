import * as z from 'zod';
import type { ExperimentConfig } from '../experiment/config/schema.js';
import { functionSchema, parseWith } from '../experiment/config/validate.js';
import type { Results } from '../experiment/records.js';
import type { ExperimentOptions as AllOptions, ExperimentOutcome } from '../node/runners/run-experiment.js';
import { openResults } from '../node/store/results.js';
import { MAX_WORKERS } from '../node/threads.js';
import type { Answer } from '../problems/countdown/expression.js';

export type ExperimentOptions = Omit<AllOptions, 'runner' | 'shard' | 'onCostly'>;

const folderSchema = z.string().min(1);
const optionsSchema = z
  .strictObject({
    out: folderSchema,
    workers: z.int().min(1).max(MAX_WORKERS),
    overwrite: z.boolean(),
    report: z.boolean(),
    set: z.array(z.string()),
    signal: z.instanceof(AbortSignal, { error: 'it must be an AbortSignal.' }),
    onProgress: functionSchema,
    onWarning: functionSchema,
  })
  .partial();

/** Does what `run` does, for a config's path or a config as an object. It resumes what the folder holds. */
export async function runExperiment(
  config: string | ExperimentConfig,
  options: ExperimentOptions = {},
): Promise<ExperimentOutcome> {
  parseWith(optionsSchema, options, 'runExperiment');
  // A program that only solves puzzles should not load the thread pool.
  const runner = await import('../node/runners/run-experiment.js');
  return runner.runExperiment(config, options);
}

/** A stored program. Which of the optional fields it has depends on its problem. */
export interface StoredProgram extends Partial<Answer> {
  operations: number;
  /** Countdown has `distance` in its place, and a hash has `bias` or `collisions`. */
  error?: number;
  testError?: number | null;
  size?: number;
  r2?: number | null;
  testR2?: number | null;
  /** A hash has it in place of `expression` and `rpn`. */
  function?: string;
  bias?: number;
  collisions?: number;
}

/** Opens a results folder, finished or not. Where the problem is known, `Best` may name its programs' type. */
export async function loadResults<Best = StoredProgram>(folder: string): Promise<Results<Best>> {
  return openResults(parseWith(folderSchema, folder, 'loadResults')) as Promise<Results<Best>>;
}
