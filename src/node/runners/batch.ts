import { basename } from 'node:path';
import { InputError, messageOf } from '../../errors.js';
import { withModulePaths } from '../../experiment/algorithm.js';
import { densityIn } from '../../experiment/density.js';
import { startRun } from '../../experiment/live-run.js';
import type { PlannedRun } from '../../experiment/plan.js';
import {
  type Algorithm,
  ENGINE_VERSION,
  type Experiment,
  type InstanceRecord,
  type RunConditions,
  runId,
} from '../../experiment/records.js';
import type { Tables } from '../../problems/digests.js';
import { problemKindOf } from '../../problems/kinds.js';
import type { Attachments, Instance, ProblemSettings } from '../../problems/problem.js';
import type { ScoreService } from '../modules/score-service.js';
import { newProgress, reportTo } from '../threads.js';

/** How long a batch should take for the cost of sending it not to matter. */
export const BATCH_MS = 250;

/**
 * Some runs, as plain JSON that states each algorithm and instance once. A module is known by its digest:
 * its `module` holds only a file name for messages, never a path to load.
 */
export interface Batch extends RunConditions {
  engineVersion: number;
  algorithms: Algorithm[];
  truths: InstanceRecord[];
  /** The first two are positions in the lists above. */
  runs: [algorithm: number, truth: number, repeat: number][];
  /** After this long no further run is started, and those left come again in another batch. */
  timeLimitMs: number;
}

export function runIdIn({ runs, algorithms, truths }: Batch, position: number): string {
  const [algorithm, truth, repeat] = runs[position];
  return runId(algorithms[algorithm].name, truths[truth].instance.id, repeat);
}

/** A run or a solved instance as a line of JSON, without its line end, or why there is none. */
export type Outcome = { line: string } | { failure: string; isBadInput?: boolean };

export interface BatchResult {
  /** For the first items of the batch, in order: at least one, and all unless the time limit passed. */
  outcomes: Outcome[];
  /** The time that they took, without any waiting. */
  ms: number;
}

/** How far a run has come, as of its last whole generation. */
export interface RunProgress {
  id: string;
  evaluations: number;
  /** Null until a program is legal. */
  bestError: number | null;
}

/** Where runs are carried out: on threads, or on other machines. Whoever makes a runner closes it. */
export interface Runner {
  /** How many batches to keep under way. It is read again and again, so it may change. */
  readonly capacity: number;
  /** A run on this machine that has been under way for a second or more. */
  longRun?(): RunProgress | undefined;
  /** Called before the first batch, once the results folder is locked. */
  begin?(experiment: Experiment, folder: string, tables: Tables, scores: ScoreService): void;
  /** A run that throws is an outcome. A rejection ends the experiment, and must follow an abort promptly. */
  run(batch: Batch, signal: AbortSignal): Promise<BatchResult>;
}

export interface SolveBatch {
  problem: ProblemSettings;
  instances: Instance[];
  /** What counting an instance's solutions may cost. */
  densityWork?: number;
  timeLimitMs: number;
}

/** `truthOf` gives the record of the instance at a position. */
export function makeBatch(
  { seed, budget, stop, countRevisits, problem, algorithms }: Experiment,
  truthOf: (instance: number) => InstanceRecord,
  runs: readonly PlannedRun[],
  timeLimitMs: number,
): Batch {
  const usedAlgorithms = [...new Set(runs.map(([algorithm]) => algorithm))];
  const usedInstances = [...new Set(runs.map(([, instance]) => instance))];
  return {
    engineVersion: ENGINE_VERSION,
    seed,
    budget,
    stop,
    ...(countRevisits && { countRevisits }),
    problem: withModulePaths(problem, basename),
    algorithms: usedAlgorithms.map((position) => withModulePaths(algorithms[position], basename)),
    // No run reads the proven front, which is most of a record.
    truths: usedInstances
      .map(truthOf)
      .map(({ instance, optimum, goal, solvers }) => ({ instance, optimum, goal, solvers })),
    runs: runs.map(([algorithm, instance, repeat]) => [
      usedAlgorithms.indexOf(algorithm),
      usedInstances.indexOf(instance),
      repeat,
    ]),
    timeLimitMs,
  };
}

function carryOut<Item>(
  items: readonly Item[],
  timeLimitMs: number,
  work: (item: Item, position: number) => object,
): BatchResult {
  const start = performance.now();
  const outcomes: Outcome[] = [];
  for (const [position, item] of items.entries()) {
    try {
      outcomes.push({ line: JSON.stringify(work(item, position)) });
    } catch (error) {
      outcomes.push({ failure: messageOf(error), isBadInput: error instanceof InputError });
    }
    if (performance.now() - start > timeLimitMs) break;
  }
  return { outcomes, ms: performance.now() - start };
}

export function runBatch(batch: Batch, attachments: Attachments, progress = newProgress()): BatchResult {
  return carryOut(batch.runs, batch.timeLimitMs, ([algorithm, truth, repeat], position) => {
    const observer = reportTo(progress, position);
    const job = { ...batch, algorithm: batch.algorithms[algorithm], truth: batch.truths[truth], repeat };
    const run = startRun(job, attachments).observe(observer).finish();
    return { ...run, timing: { ...run.timing, node: process.versions.node } };
  });
}

export function solveBatch(
  { problem, instances, densityWork = 0, timeLimitMs }: SolveBatch,
  attachments: Attachments,
): BatchResult {
  return carryOut(instances, timeLimitMs, (instance) => {
    const truth = {
      instance,
      ...problemKindOf(problem).groundTruth(problem, instance, attachments, { timed: true }),
    };
    return { ...truth, density: densityIn(problem, truth, attachments, densityWork) };
  });
}
