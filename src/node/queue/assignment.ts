import { type Job, WaitingError, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import type { BatchResult } from '../runners/runner.js';
import { KEY_PREFIX } from './directory.js';

/** A dead worker's batch is free after this long. Runs are on threads, so a live worker always renews it. */
const LOCK_MS = 10_000;

type CarryOut = (job: unknown, signal: AbortSignal) => Promise<BatchResult>;

/** A worker's part in one experiment: it takes that queue's jobs until it is ended. */
export class Assignment {
  private readonly worker: Worker;
  private readonly underWay = new Set<Promise<unknown>>();
  private ended = false;

  constructor(
    queue: string,
    redis: Redis,
    threads: number,
    private readonly carryOut: CarryOut,
    onError: (error: Error) => void,
  ) {
    this.worker = new Worker(queue, (job, token, signal) => this.track(this.process(job, token, signal)), {
      connection: redis,
      prefix: KEY_PREFIX,
      concurrency: threads,
      lockDuration: LOCK_MS,
      skipStalledCheck: true,
    });
    this.worker.on('error', onError);
    // The batch has gone to another worker, or Redis has lost it.
    this.worker.on('lockRenewalFailed', (ids) => {
      for (const id of ids) this.worker.cancelJob(id);
    });
  }

  /** Stops the batches under way, and hands them back for others to take at once. */
  async end(): Promise<void> {
    this.ended = true;
    this.worker.cancelAllJobs();
    await this.worker.close(true);
    await Promise.allSettled(this.underWay);
  }

  private track<Result>(work: Promise<Result>): Promise<Result> {
    this.underWay.add(work);
    return work.finally(() => this.underWay.delete(work));
  }

  private async process(job: Job, token?: string, signal?: AbortSignal): Promise<BatchResult> {
    try {
      if (!this.ended) return await this.carryOut(job.data, signal as AbortSignal);
    } catch (error) {
      if (!this.ended && !signal?.aborted) throw error;
    }
    // This fails only for a job that is no longer this worker's.
    await job.moveToWait(token).catch(() => {});
    throw new WaitingError();
  }
}
