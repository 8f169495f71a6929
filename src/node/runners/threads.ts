import { Piscina } from 'piscina';
import { InputError, messageOf } from '../../errors.js';
import type { ModulePaths } from '../../experiment/module-references.js';
import type { Tables } from '../../problems/data-tables.js';
import { builtFile } from '../built-file.js';
import type { SolveBatch, SolveOutcome } from './batch.js';
import type { Batch, BatchResult, Runner } from './runner.js';
import { RunWatch } from './watch.js';
import { defaultWorkers, MAX_WORKERS } from './workers.js';

interface PoolOptions {
  /**
   * Keeps every thread started, where otherwise each starts when first needed. A pool that gets more batches
   * than its capacity needs this: piscina starts no thread for a waiting batch when one dies or is stopped.
   */
  standing?: boolean;
  /** Hears of a run in which a user's module may never return. */
  onWarning?(message: string): void;
  /** For every batch that brings none of its own. */
  tables?: Tables;
}

/** A copy that goes to a thread with every batch at no cost. */
export function inSharedMemory(bytes: Uint8Array): Uint8Array {
  const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
  shared.set(bytes);
  return shared;
}

/** Worker threads. They load the modules in `modulePaths` and no others. */
export class ThreadPool implements Runner {
  readonly capacity: number;
  readonly batchMs = 100;
  readonly watch: RunWatch;
  private readonly pool: Piscina;
  private readonly tables: Tables;

  constructor(
    private readonly modulePaths: ModulePaths,
    workers = defaultWorkers(),
    { standing, onWarning, tables = new Map() }: PoolOptions = {},
  ) {
    if (!(Number.isInteger(workers) && workers >= 1 && workers <= MAX_WORKERS)) {
      throw new InputError(`workers must be a whole number from 1 to ${MAX_WORKERS}, not ${workers}.`);
    }
    this.capacity = workers;
    this.tables = new Map([...tables].map(([digest, bytes]) => [digest, inSharedMemory(bytes)]));
    this.watch = new RunWatch(Object.keys(modulePaths).length > 0 ? onWarning : undefined);
    this.pool = new Piscina({
      filename: builtFile('thread.worker.js'),
      minThreads: standing ? workers : 0,
      maxThreads: workers,
      // A thread that ended would take its compiled code with it.
      idleTimeout: Number.POSITIVE_INFINITY,
      // A thread that blocks while it waits holds back what a module logged.
      atomics: 'disabled',
      // The host's own flags, such as --input-type, may not apply to a file.
      execArgv: [],
      recordTiming: false,
    });
    // A thread that dies between batches is simply replaced.
    this.pool.on('error', () => {});
  }

  /** After a thread's death the first run is tried alone, so that only a run that kills a thread fails. */
  async run(batch: Batch, signal: AbortSignal, tables: Tables = this.tables): Promise<BatchResult> {
    try {
      return await this.runWatched(batch, signal, tables);
    } catch {
      signal.throwIfAborted();
    }
    try {
      const alone = await this.runWatched({ ...batch, runs: batch.runs.slice(0, 1) }, signal, tables);
      return { ...alone, ms: Math.max(alone.ms, this.batchMs) };
    } catch (error) {
      signal.throwIfAborted();
      return { outcomes: [{ failure: `its worker thread failed: ${messageOf(error)}` }], ms: this.batchMs };
    }
  }

  solve(batch: SolveBatch, signal: AbortSignal): Promise<BatchResult<SolveOutcome>> {
    return this.pool.run(
      { batch, modulePaths: this.modulePaths, tables: this.tables },
      { name: 'solve', signal },
    );
  }

  /** Ends the threads at once, in the middle of a run too. */
  close(): Promise<void> {
    return this.pool.destroy();
  }

  private runWatched(batch: Batch, signal: AbortSignal, tables: Tables): Promise<BatchResult> {
    return this.watch.during(batch, (gauge) =>
      this.pool.run({ batch, modulePaths: this.modulePaths, tables, gauge }, { name: 'run', signal }),
    );
  }
}
