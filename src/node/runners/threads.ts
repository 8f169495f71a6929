import { Piscina } from 'piscina';
import { InputError, messageOf } from '../../errors.js';
import type { ModulePaths } from '../../experiment/module-references.js';
import { builtFile } from '../built-file.js';
import type { SolveBatch, SolveOutcome } from './batch.js';
import type { Batch, BatchResult, Runner } from './runner.js';
import { defaultWorkers, MAX_WORKERS } from './workers.js';

interface PoolOptions {
  /**
   * Keeps every thread started, where otherwise each starts when first needed. A pool that gets more batches
   * than its capacity needs this: piscina starts no thread for a waiting batch when one dies or is stopped.
   */
  standing?: boolean;
}

/** Worker threads. They load the modules in `modulePaths` and no others. */
export class ThreadPool implements Runner {
  readonly capacity: number;
  readonly batchMs = 100;
  private readonly pool: Piscina;

  constructor(
    private readonly modulePaths: ModulePaths,
    workers = defaultWorkers(),
    { standing }: PoolOptions = {},
  ) {
    if (!(Number.isInteger(workers) && workers >= 1 && workers <= MAX_WORKERS)) {
      throw new InputError(`workers must be a whole number from 1 to ${MAX_WORKERS}, not ${workers}.`);
    }
    this.capacity = workers;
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
      return await this.send('run', batch, signal);
    } catch {
      signal.throwIfAborted();
    }
    try {
      const alone: BatchResult = await this.send('run', { ...batch, runs: batch.runs.slice(0, 1) }, signal);
      return { ...alone, ms: Math.max(alone.ms, this.batchMs) };
    } catch (error) {
      signal.throwIfAborted();
      return { outcomes: [{ failure: `its worker thread failed: ${messageOf(error)}` }], ms: this.batchMs };
    }
  }

  solve(batch: SolveBatch, signal: AbortSignal): Promise<BatchResult<SolveOutcome>> {
    return this.send('solve', batch, signal);
  }

  /** Ends the threads at once, in the middle of a run too. */
  close(): Promise<void> {
    return this.pool.destroy();
  }

  private send<Result>(
    name: 'run' | 'solve',
    batch: Batch | SolveBatch,
    signal: AbortSignal,
  ): Promise<Result> {
    return this.pool.run({ batch, modulePaths: this.modulePaths }, { name, signal });
  }
}
