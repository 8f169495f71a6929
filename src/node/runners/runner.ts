import type { Algorithm, Experiment, InstanceRecord, RunJob } from '../../experiment/records.js';
import { runId } from '../../experiment/records.js';
import type { Tables } from '../../problems/data-tables.js';

/**
 * Some runs, as plain JSON that states each algorithm and instance once. A module is known by its digest:
 * its `module` holds only a file name for messages, never a path to load.
 */
export interface Batch extends Pick<RunJob, 'seed' | 'budget' | 'stop' | 'problem'> {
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

/** A run as a line of runs.jsonl, without its line end, or why there is none. */
export type RunOutcome = { line: string } | { failure: string };

export interface BatchResult<Outcome = RunOutcome> {
  /** For the first runs of the batch, in order: at least one, and all unless the time limit passed. */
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
  /** How long a batch should take for the cost of sending it not to matter. */
  readonly batchMs: number;
  /** The runs under way, where they are on this machine. */
  readonly watch?: { longRun: RunProgress | undefined };
  /** Called before the first batch, once the results folder is locked. */
  begin?(experiment: Experiment, folder: string, tables: Tables): void;
  /** A run that throws is an outcome. A rejection ends the experiment, and must follow an abort promptly. */
  run(batch: Batch, signal: AbortSignal): Promise<BatchResult>;
}
