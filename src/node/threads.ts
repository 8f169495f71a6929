import { availableParallelism } from 'node:os';
import type { MessagePort } from 'node:worker_threads';
import type { Piscina } from 'piscina';
import type { Observer } from '../experiment/live-run.js';
import { builtFile } from './built-file.js';

export const MAX_WORKERS = 256;

export function defaultWorkers(): number {
  return Math.min(availableParallelism(), MAX_WORKERS);
}

interface PoolOptions {
  /** What each thread finds as piscina's `workerData`. */
  workerData?: unknown;
  /**
   * Keeps every thread started, where otherwise each starts when first needed. A pool that gets more tasks than
   * it has threads needs this: piscina starts no thread for a waiting task when one dies or is stopped.
   */
  standing?: boolean;
}

/** Threads that run the functions of one `*.worker.ts`. `Script` is the type of that module. @internal */
export class ThreadPool<Script extends Record<keyof Script, (task: never) => unknown>> {
  private readonly pool: Promise<Piscina>;

  constructor(script: string, threads: number, { workerData, standing }: PoolOptions = {}) {
    // Not loaded sooner, since every command reads MAX_WORKERS as it starts.
    this.pool = import('piscina').then(({ Piscina }) => {
      const pool = new Piscina({
        filename: builtFile(script),
        workerData,
        minThreads: standing ? threads : 0,
        maxThreads: threads,
        // A thread that ended would take its compiled code with it.
        idleTimeout: Number.POSITIVE_INFINITY,
        // A thread that blocks while it waits holds back what a module logged.
        atomics: 'disabled',
        // The host's own flags, such as --input-type, may not apply to a file.
        execArgv: [],
        recordTiming: false,
      });
      // A thread that dies between tasks is simply replaced.
      return pool.on('error', () => {});
    });
  }

  /** An abort ends the thread, in the middle of the task too. `port` is one that the task holds. */
  async run<Name extends keyof Script & string>(
    name: Name,
    task: Parameters<Script[Name]>[0],
    signal?: AbortSignal,
    port?: MessagePort,
  ): Promise<Awaited<ReturnType<Script[Name]>>> {
    return (await this.pool).run(task, { name, signal, transferList: port && [port] });
  }

  /** Ends the threads at once. */
  async close(): Promise<void> {
    await (await this.pool).destroy();
  }
}

/** Shared memory, in which the main thread can follow and stop a run that keeps its own thread busy. */
export type SharedProgress = Float64Array;

/** How far a thread has come, as of its last whole generation. */
export interface ThreadProgress {
  /** The position of the run under way among those of its task, or -1 before the first. */
  run: number;
  evaluations: number;
  /** Infinity until a program is legal. */
  bestError: number;
}

const [RUN, EVALUATIONS, BEST_ERROR, STOP] = [0, 1, 2, 3];

export function newProgress(): SharedProgress {
  const shared = new Float64Array(new SharedArrayBuffer(4 * Float64Array.BYTES_PER_ELEMENT));
  writeProgress(shared, { run: -1, evaluations: 0, bestError: Infinity });
  return shared;
}

export function writeProgress(shared: SharedProgress, { run, evaluations, bestError }: ThreadProgress): void {
  shared[EVALUATIONS] = evaluations;
  shared[BEST_ERROR] = bestError;
  shared[RUN] = run;
}

export function readProgress(shared: SharedProgress): ThreadProgress {
  return { run: shared[RUN], evaluations: shared[EVALUATIONS], bestError: shared[BEST_ERROR] };
}

/** The run ends with the generation that it is making. */
export function askToStop(shared: SharedProgress): void {
  shared[STOP] = 1;
}

/** Says that a run begins, and gives the observer that reports each of its generations. */
export function reportTo(shared: SharedProgress, run = 0): Observer {
  writeProgress(shared, { run, evaluations: 0, bestError: Infinity });
  return (live) => {
    writeProgress(shared, { run, evaluations: live.evaluations, bestError: live.bestError });
    if (shared[STOP]) live.stop();
  };
}
