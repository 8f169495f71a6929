import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Summary } from '../../analysis/summary.js';
import { modulePathsOf } from '../../experiment/algorithm.js';
import type { ExperimentConfig } from '../../experiment/config/schema.js';
import { Plan, type Shard } from '../../experiment/plan.js';
import { type LoadOptions, loadExperiment } from '../config/load.js';
import { ScoreService, type ScoreWatch } from '../modules/score-service.js';
import { defaultFolder, holdsManifest, MANIFEST_FILE, SCORES_FILE } from '../store/files.js';
import { checkEngineVersion, manifestOf, readManifest } from '../store/manifest.js';
import type { Runner } from './batch.js';
import { type Execution, makeRuns, type RunTally, type Supervision, solveInstances } from './execute.js';
import { type FolderOptions, fillFolder, inspectFolder, lackOfMemory } from './folder.js';
import { ThreadRunner } from './thread-runner.js';

export interface ExperimentOptions extends LoadOptions, FolderOptions, Supervision, ScoreWatch {
  /** The results folder. By default results/NAME. */
  out?: string;
  /** Threads. By default one for each core. */
  workers?: number;
  /** Makes only this share of the runs. */
  shard?: Shard;
  /** Carries out the runs in place of local threads. */
  runner?: Runner;
}

export interface ExperimentOutcome extends RunTally {
  folder: string;
  summary: Summary;
}

/** What `run --dry-run` shows. */
export interface ExperimentSize {
  name: string;
  folder: string;
  algorithms: string[];
  instances: number;
  repeats: number;
  runs: number;
  /** The runs that the folder does not hold yet. */
  missing: number;
}

/** Loading an experiment may score its first programs, so the cache is opened before all else, and closed after. */
async function withExecution<Result>(
  config: string | ExperimentConfig,
  options: ExperimentOptions & { isDryRun?: boolean },
  work: (execution: Execution, scores: ScoreService) => Promise<Result>,
): Promise<Result> {
  const { out, shard, overwrite, isDryRun } = options;
  let [folder, scores] = ['', new ScoreService()];
  try {
    const loaded = await loadExperiment(config, options, (name) => {
      folder = out ?? defaultFolder(name, shard && `-shard-${shard.index}-of-${shard.count}`);
      const file = overwrite ? undefined : join(folder, SCORES_FILE);
      // A folder that has results may yet refuse this config, and is then left as it was.
      const holds = isDryRun || overwrite || existsSync(join(folder, MANIFEST_FILE));
      scores = new ScoreService({ file, holds }, options);
      return scores;
    });
    // Before the lock is taken, so that not even that is written to another engine's folder.
    if (!overwrite && (await holdsManifest(folder))) checkEngineVersion(folder, await readManifest(folder));
    const manifest = manifestOf(loaded, shard);
    const plan = new Plan(loaded.experiment, manifest.instanceIds, shard);
    const lack = lackOfMemory(loaded.experiment, loaded.instances.length, plan.total);
    if (lack) options.onWarning?.(lack);
    return await work({ ...options, ...loaded, folder, manifest, plan }, scores);
  } finally {
    await scores.close();
  }
}

/** Checks a config and its folder as `runExperiment` would, and writes nothing. */
export function sizeExperiment(
  config: string | ExperimentConfig,
  options: ExperimentOptions = {},
): Promise<ExperimentSize> {
  return withExecution(config, { ...options, isDryRun: true }, async (execution) => {
    await inspectFolder(execution);
    const { experiment, instances, folder, plan } = execution;
    return {
      name: experiment.name,
      folder,
      algorithms: experiment.algorithms.map(({ name }) => name),
      instances: instances.length,
      repeats: experiment.repeats,
      runs: plan.total,
      missing: plan.total - plan.done,
    };
  });
}

/** Makes the runs of a config, given as a file or an object, that its results folder does not hold yet. */
export function runExperiment(
  config: string | ExperimentConfig,
  options: ExperimentOptions = {},
): Promise<ExperimentOutcome> {
  const { workers, runner, signal, onWarning } = options;
  return withExecution(config, options, async (execution, scores) => {
    const { folder, experiment, tables } = execution;
    signal?.throwIfAborted();
    const modulePaths = modulePathsOf(experiment.problem, experiment.algorithms);
    const threads = new ThreadRunner(modulePaths, workers, { onWarning, tables, scores });
    const tally: RunTally = { ran: 0, failed: 0, failures: [] };
    const summary = await fillFolder(execution, async (store) => {
      try {
        scores.writeTo(join(folder, SCORES_FILE));
        runner?.begin?.(experiment, folder, tables, scores);
        await solveInstances(execution, store, threads);
        await makeRuns(execution, store, runner ?? threads, tally);
      } finally {
        await threads.close();
      }
    });
    signal?.throwIfAborted();
    return { folder, summary, ...tally };
  });
}
