import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, WaitingError, Worker } from 'bullmq';
import { type Redis, ReplyError } from 'ioredis';
import { messageOf } from '../../errors.js';
import type { ModulePaths } from '../../experiment/algorithm.js';
import { plural } from '../../format.js';
import { tablesNamedBy } from '../../problems/digests.js';
import { loadModule, loadModules } from '../modules/modules.js';
import { ScoreService } from '../modules/score-service.js';
import type { Batch, BatchResult } from '../runners/batch.js';
import { inSharedMemory, ThreadRunner } from '../runners/thread-runner.js';
import { Connection, type Log } from './connection.js';
import { Directory, type ExperimentEntry, HEARTBEAT_MS, KEY_PREFIX } from './directory.js';
import { readBatch, refusalOf } from './messages.js';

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

interface WorkerOptions {
  threads: number;
  /** The only users' modules that this worker will run. */
  modules: readonly string[];
  log: Log;
}

interface Known {
  name: string;
  refusal?: string;
  assignment?: Assignment;
  scores?: ScoreService;
}

/** Works for every experiment on one Redis that it is able to run. */
export class QueueWorker {
  /** Runs made so far. */
  runs = 0;
  private readonly id = randomUUID();
  private readonly name = `${hostname()}:${process.pid}`;
  private readonly directory: Directory;
  private readonly pool: ThreadRunner;
  private readonly known = new Map<string, Known>();
  private readonly failure = new AbortController();

  private constructor(
    private readonly connection: Connection,
    private readonly modulePaths: ModulePaths,
    private readonly options: WorkerOptions,
  ) {
    this.directory = new Directory(connection.redis);
    // Each experiment may send a batch for every thread.
    this.pool = new ThreadRunner(modulePaths, options.threads, { standing: true, onWarning: options.log });
  }

  static async connect(url: string, options: WorkerOptions): Promise<QueueWorker> {
    const modulePaths: Record<string, string> = {};
    for (const path of options.modules) {
      const { digest, module } = await loadModule(resolve(path));
      modulePaths[digest] = module;
    }
    return new QueueWorker(await Connection.open(url, options.log), modulePaths, options);
  }

  /** Works until `interruption`, or throws why it cannot go on. Either way its batches are handed back. */
  async work(interruption: AbortSignal): Promise<void> {
    const { threads, log } = this.options;
    const stop = AbortSignal.any([interruption, this.failure.signal]);
    log(
      `Worker ${this.name} has ${plural(threads, 'thread')}, and is waiting for work on ${this.connection.label}.`,
    );
    // Not awaited, since it stands still while Redis is away.
    this.followDirectory(stop).catch(
      (error) => stop.aborted || this.failure.abort(this.connection.explain(error)),
    );
    if (!stop.aborted) await once(stop, 'abort');
    const leaving = [...this.known].flatMap(([queue, { assignment }]) => [
      assignment?.end(),
      this.directory.leave(queue, this.id),
    ]);
    await this.connection.briefly(Promise.all(leaving));
    this.connection.close();
    await this.pool.close();
    this.failure.signal.throwIfAborted();
  }

  private async followDirectory(signal: AbortSignal): Promise<void> {
    const { threads, log } = this.options;
    for (;;) {
      const experiments = await this.directory.experiments();
      for (const [queue, { name, assignment, scores }] of this.known) {
        if (experiments.has(queue)) continue;
        this.known.delete(queue);
        await assignment?.end();
        scores?.close();
        if (assignment) log(`No more work for "${name}".`);
      }
      for (const [queue, entry] of experiments) {
        signal.throwIfAborted();
        const { refusal } = this.known.get(queue) ?? this.consider(queue, entry);
        await this.directory.answer(queue, this.id, { name: this.name, threads, refusal });
      }
      await sleep(HEARTBEAT_MS, undefined, { signal });
    }
  }

  private consider(queue: string, { name, engineVersion, modules }: ExperimentEntry): Known {
    const refusal = refusalOf(engineVersion, modules, this.modulePaths);
    this.options.log(refusal ? `Refusing "${name}": ${refusal}.` : `Working on "${name}".`);
    const scores = new ScoreService({}, { onWarning: this.options.log });
    const known = refusal ? { name, refusal } : { name, scores, assignment: this.assignment(queue, scores) };
    this.known.set(queue, known);
    return known;
  }

  private assignment(queue: string, scores: ScoreService): Assignment {
    const shareScores = this.directory.scoreSharer(queue, scores, false);
    // Each table is fetched once, when a batch first needs it.
    const fetched = new Map<string, Promise<Uint8Array>>();
    const carryOut: CarryOut = async (job, signal) => {
      const batch = this.accept(job);
      const tables = new Map<string, Uint8Array>();
      for (const digest of tablesNamedBy(batch.truths.map(({ instance }) => instance))) {
        const fetching = fetched.get(digest) ?? this.directory.fetchTable(queue, digest).then(inSharedMemory);
        fetched.set(digest, fetching);
        fetching.catch(() => fetched.delete(digest));
        tables.set(digest, await fetching);
      }
      const share = batch.problem.costly ? shareScores : undefined;
      await share?.();
      const sharing = share && setInterval(() => share().catch(() => {}), HEARTBEAT_MS);
      const result = await this.pool.run(batch, signal, tables, scores).finally(() => clearInterval(sharing));
      await share?.();
      const made = result.outcomes.filter((outcome) => 'line' in outcome).length;
      if (made < result.outcomes.length) await this.stopIfModulesChanged(signal);
      this.runs += made;
      return result;
    };
    // Redis's own refusals do not pass. The other errors are outages and lost jobs, which the coordinator mends.
    return new Assignment(queue, this.connection.redis, this.options.threads, carryOut, (error) => {
      if (error instanceof ReplyError) this.failure.abort(this.connection.explain(error));
    });
  }

  private accept(job: unknown): Batch {
    try {
      return readBatch(job, this.modulePaths);
    } catch (error) {
      this.options.log(`Refusing a job: ${messageOf(error)}`);
      throw new Error(`worker ${this.name} refuses it: ${messageOf(error)}`);
    }
  }

  /** A new thread cannot load a module that has been edited, and would fail every run of every experiment. */
  private async stopIfModulesChanged(signal: AbortSignal): Promise<void> {
    try {
      await loadModules(this.modulePaths);
    } catch (error) {
      this.failure.abort(new Error(`${messageOf(error)} Start the worker again.`));
      if (!signal.aborted) await once(signal, 'abort');
      throw error;
    }
  }
}
