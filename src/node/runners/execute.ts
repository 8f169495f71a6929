import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../../errors.js';
import type { LoadedExperiment } from '../../experiment/config/resolve.js';
import { densityWorkOf } from '../../experiment/density.js';
import type { PlannedRun } from '../../experiment/plan.js';
import { type InstanceRecord, runId } from '../../experiment/records.js';
import type { Instance } from '../../problems/problem.js';
import { sharedDifferences } from '../store/differences.js';
import { INSTANCES_FILE } from '../store/files.js';
import { instanceJournal } from '../store/journal.js';
import { type Manifest, readManifest } from '../store/manifest.js';
import { type BatchResult, makeBatch, type Outcome, type Runner, type RunProgress } from './batch.js';
import { dispatch } from './dispatch.js';
import type { Destination, OpenFolder } from './folder.js';
import type { ThreadRunner } from './thread-runner.js';

const MOST_FAILURES_KEPT = 100;
/** Each thread must compile the solver anew, so a second one is of use only after about this long. */
const SOLVING_ALONE_MS = 500;

export interface ExperimentProgress {
  /** Instances are solved exactly, and then the runs are made. */
  stage: 'instances' | 'runs';
  /** Those stored earlier included. */
  done: number;
  total: number;
  /** A run on this machine that has been under way for a second or more. */
  longRun?: RunProgress;
}

export interface RunTally {
  /** Runs made and stored this time. */
  ran: number;
  /** Runs that threw. They are not stored, and are tried again next time. */
  failed: number;
  /** The first hundred of those. */
  failures: { id: string; message: string }[];
}

/** How an experiment is followed and stopped. */
export interface Supervision {
  onProgress?(progress: ExperimentProgress): void;
  /** Stops the experiment, which then rejects with the signal's reason. Finished runs stay stored. */
  signal?: AbortSignal;
}

export type Execution = LoadedExperiment & Destination & Supervision;

async function holdsShardOf(manifest: Manifest, folder: string): Promise<boolean> {
  if (!existsSync(join(folder, INSTANCES_FILE))) return false;
  const other = await readManifest(folder);
  return other.shard !== undefined && sharedDifferences(other, manifest).length === 0;
}

/** What other shards of the experiment have solved by now, in the folders beside this one. It only reads. */
async function* solvedByOtherShards(folder: string, manifest: Manifest): AsyncGenerator<InstanceRecord> {
  const own = resolve(folder);
  for (const name of await readdir(dirname(own)).catch(() => [])) {
    const other = join(dirname(own), name);
    try {
      if (other !== own && (await holdsShardOf(manifest, other))) yield* instanceJournal(other).entries();
    } catch {
      // What a damaged or vanishing folder cannot give is solved here.
    }
  }
}

/**
 * Solves the instances that are not stored yet. A shard begins with its own share of them. It takes the rest
 * from the other shards as far as they have come, and never waits for one, which may not even have started.
 */
export async function solveInstances(
  execution: Execution,
  store: OpenFolder,
  threads: ThreadRunner,
): Promise<void> {
  const { experiment, instances, folder, manifest, signal, onProgress } = execution;
  const unstored = new Map(
    instances.filter(({ id }) => !store.solved.has(id)).map((each) => [each.id, each]),
  );

  const densityWork = densityWorkOf(experiment, instances.length);
  const start = performance.now();
  const capacity = (): number => (performance.now() - start < SOLVING_ALONE_MS ? 1 : threads.capacity);

  function add(records: InstanceRecord[]): void {
    store.addInstances(records);
    for (const { instance } of records) unstored.delete(instance.id);
    onProgress?.({ stage: 'instances', done: instances.length - unstored.size, total: instances.length });
  }

  /** Stores them in the order given, whichever thread is first. */
  function solve(wanted: Instance[]): Promise<void> {
    const unsolved = wanted.filter(({ id }) => unstored.has(id));
    const lines = new Map<string, string>();
    let written = 0;
    const accept = (batch: Instance[], outcomes: Outcome[]): void => {
      for (const [index, outcome] of outcomes.entries()) {
        const { id } = batch[index];
        if ('line' in outcome) lines.set(id, outcome.line);
        else throw new (outcome.isBadInput ? InputError : Error)(`Cannot solve ${id}: ${outcome.failure}`);
      }
      const ready: InstanceRecord[] = [];
      while (lines.has(unsolved[written]?.id))
        ready.push(JSON.parse(lines.get(unsolved[written++].id) as string));
      add(ready);
    };
    const send = (batch: Instance[], timeLimitMs: number, stop: AbortSignal): Promise<BatchResult> =>
      threads.solve({ problem: experiment.problem, instances: batch, densityWork, timeLimitMs }, stop);
    return dispatch({ items: unsolved.values(), count: unsolved.length, capacity, send, accept }, signal);
  }

  async function copyFromOtherShards(): Promise<void> {
    if (unstored.size === 0) return;
    const found = new Map<string, InstanceRecord>();
    for await (const record of solvedByOtherShards(folder, manifest)) {
      signal?.throwIfAborted();
      if (unstored.has(record.instance.id)) found.set(record.instance.id, record);
      if (found.size === unstored.size) break;
    }
    add([...unstored.keys()].flatMap((id) => found.get(id) ?? []));
  }

  add([]);
  const { shard } = manifest;
  if (shard === undefined) return solve(instances);
  await copyFromOtherShards();
  await solve(instances.filter((_, position) => position % shard.count === shard.index - 1));
  // From the end, which the others reach last, and in doubling portions, so that their files are seldom read.
  for (let portion = threads.capacity; unstored.size > 0; portion *= 2) {
    await copyFromOtherShards();
    await solve([...unstored.values()].slice(-portion));
  }
}

/** Makes the plan's missing runs, stores each batch as it comes back, and counts them in `tally`. */
export async function makeRuns(
  execution: Execution,
  store: OpenFolder,
  runner: Runner,
  tally: RunTally,
): Promise<void> {
  const { experiment, instances, plan, signal, onProgress, onWarning } = execution;
  const truthOf = (position: number): InstanceRecord =>
    store.solved.get(instances[position].id) as InstanceRecord;

  function report(): void {
    const longRun = runner.longRun?.();
    const done = plan.done + tally.ran + tally.failed;
    onProgress?.({ stage: 'runs', done, total: plan.total, ...(longRun && { longRun }) });
  }

  function fail([algorithm, instance, repeat]: PlannedRun, message: string): void {
    if (++tally.failed > MOST_FAILURES_KEPT) return;
    const id = runId(experiment.algorithms[algorithm].name, instances[instance].id, repeat);
    tally.failures.push({ id, message });
    onWarning?.(`Run ${id} failed: ${message}`);
  }

  function accept(runs: PlannedRun[], outcomes: Outcome[]): void {
    const lines: string[] = [];
    for (const [index, outcome] of outcomes.entries()) {
      if ('line' in outcome) lines.push(outcome.line);
      else fail(runs[index], outcome.failure);
    }
    store.addRuns(lines);
    if (lines.length > 0) store.noteNodeVersion(JSON.parse(lines[0]).timing.node);
    tally.ran += lines.length;
    report();
  }

  // What runs on this machine is known before its first run ends.
  if (runner.longRun && plan.done < plan.total) store.noteNodeVersion(process.versions.node);
  report();
  await dispatch(
    {
      items: plan.missing(),
      count: plan.total - plan.done,
      send: (runs, timeLimitMs, stop) => runner.run(makeBatch(experiment, truthOf, runs, timeLimitMs), stop),
      capacity: () => runner.capacity,
      accept,
      whileWaiting: () => runner.longRun?.() && report(),
    },
    signal,
  );
}
