import { Piscina } from 'piscina';
import { InputError, messageOf } from '../../errors.js';
import type { ModulePaths } from '../../experiment/module-references.js';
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
}

/** Worker threads. They load the modules in `modulePaths` and no others. */
export class ThreadPool implements Runner {
  readonly capacity: number;
  readonly batchMs = 100;
  readonly watch: RunWatch;
  private readonly pool: Piscina;

  constructor(
    private readonly modulePaths: ModulePaths,
    workers = defaultWorkers(),
    { standing, onWarning }: PoolOptions = {},
  ) {
    if (!(Number.isInteger(workers) && workers >= 1 && workers <= MAX_WORKERS)) {
      throw new InputError(`workers must be a whole number from 1 to ${MAX_WORKERS}, not ${workers}.`);
    }
    this.capacity = workers;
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
  async run(batch: Batch, signal: AbortSignal): Promise<BatchResult> {
    try {
      return await this.runWatched(batch, signal);
    } catch {
      signal.throwIfAborted();
    }
    try {
      const alone = await this.runWatched({ ...batch, runs: batch.runs.slice(0, 1) }, signal);
      return { ...alone, ms: Math.max(alone.ms, this.batchMs) };
    } catch (error) {
      signal.throwIfAborted();
      return { outcomes: [{ failure: `its worker thread failed: ${messageOf(error)}` }], ms: this.batchMs };
    }
  }

  solve(batch: SolveBatch, signal: AbortSignal): Promise<BatchResult<SolveOutcome>> {
    return this.pool.run({ batch, modulePaths: this.modulePaths }, { name: 'solve', signal });
  }

  /** Ends the threads at once, in the middle of a run too. */
  close(): Promise<void> {
    return this.pool.destroy();
  }

  private runWatched(batch: Batch, signal: AbortSignal): Promise<BatchResult> {
    return this.watch.during(batch, (gauge) =>
      this.pool.run({ batch, modulePaths: this.modulePaths, gauge }, { name: 'run', signal }),
    );
  }
}
