import type { ExperimentConfig } from '../experiment/config/schema.js';
import type { Results } from '../experiment/records.js';
import { openResults } from '../experiment/store/results.js';
import type { ExperimentOptions as AllOptions, ExperimentOutcome } from '../runners/run-experiment.js';

export type ExperimentOptions = Omit<AllOptions, 'runner' | 'shard'>;

/** Does what `run` does, for a config's path or a config as an object. It resumes what the folder holds. */
export async function runExperiment(
  config: string | ExperimentConfig,
  { out, workers, overwrite, report, set, signal, onProgress, onWarning }: ExperimentOptions = {},
): Promise<ExperimentOutcome> {
  // A program that only solves puzzles should not load the thread pool.
  const runner = await import('../runners/run-experiment.js');
  return runner.runExperiment(config, {
    out,
    workers,
    overwrite,
    report,
    set,
    signal,
    onProgress,
    onWarning,
  });
}

/** Opens a results folder, finished or not. */
export function loadResults(folder: string): Promise<Results> {
  return openResults(folder);
}
