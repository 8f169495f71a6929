import { createHash, randomUUID } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, type Queue, Worker } from 'bullmq';
import { sum } from 'd3-array';
import { messageOf } from '../../errors.js';
import { modulePathsOf } from '../../experiment/algorithm.js';
import { ENGINE_VERSION, type Experiment } from '../../experiment/records.js';
import { plural } from '../../format.js';
import type { Tables } from '../../problems/digests.js';
import type { ScoreService } from '../modules/score-service.js';
import type { Batch, BatchResult, Runner } from '../runners/batch.js';
import { Connection, type Log } from './connection.js';
import { Directory, type ExperimentEntry, HEARTBEAT_MS, KEY_PREFIX, type WorkerEntry } from './directory.js';
import { readResult } from './messages.js';

/** Workers that are already there need this long to answer. */
const GRACE_MS = 1500;

/** The coordinator's view of its workers. It tells the user of every change. */
class Roster {
  threads = 0;
  private known: ReadonlyMap<string, WorkerEntry> = new Map();
  private aloneSince: number | undefined;
  private saidWaiting = false;

  constructor(
    private readonly redisLabel: string,
    private readonly log: Log,
  ) {}

  update(workers: ReadonlyMap<string, WorkerEntry>): void {
    for (const [id, { name, threads, refusal }] of workers) {
      if (this.known.has(id)) continue;
      const news = refusal ? `refuses the work: ${refusal}` : `joined with ${plural(threads, 'thread')}`;
      this.log(`Worker ${name} ${news}.`);
    }
    for (const [id, { name, refusal }] of this.known) {
      if (!workers.has(id) && !refusal) this.log(`Worker ${name} left.`);
    }
    this.known = workers;
    this.threads = sum(workers.values(), ({ threads, refusal }) => (refusal ? 0 : threads));
    this.sayIfWaiting();
  }

  private sayIfWaiting(): void {
    if (this.threads > 0) {
      this.aloneSince = undefined;
      this.saidWaiting = false;
      return;
    }
    this.aloneSince ??= performance.now();
    if (this.saidWaiting || performance.now() - this.aloneSince < GRACE_MS) return;
    this.saidWaiting = true;
    this.log(`Waiting for workers on ${this.redisLabel}. Start one with: countdown-gp worker --queue URL`);
  }
}

const MAX_BATCHES = 4096;
/** The pause between looks for finished jobs doubles while there are none. */
const SHORTEST_PAUSE_MS = 10;
const LONGEST_PAUSE_MS = 100;
const STALLED_CHECK_MS = 1000;
/** A try ends when a worker turns the batch down, or when it has lost more workers than this. */
const MAX_STALLS = 5;
const MAX_TRIES = 3;

interface Order {
  batch: Batch;
  tries: number;
  resolve(result: BatchResult): void;
  reject(error: unknown): void;
}

function entryOf({ name, problem, algorithms }: Experiment, folder: string): ExperimentEntry {
  const paths = Object.entries(modulePathsOf(problem, algorithms));
  return {
    name,
    owner: createHash('sha256')
      .update(`${hostname()}:${realpathSync(folder)}`)
      .digest('hex'),
    engineVersion: ENGINE_VERSION,
    modules: Object.fromEntries(paths.map(([digest, path]) => [digest, basename(path)])),
  };
}

/**
 * Hands one experiment's batches to workers. `orders` is the record of what is owed, and one loop brings Redis
 * into line with it: a job that Redis has lost is sent again, and one that is not owed is thrown away.
 */
export class QueueRunner implements Runner {
  private readonly directory: Directory;
  private readonly queue: Queue;
  private readonly roster: Roster;
  private readonly orders = new Map<string, Order>();
  private unsent: string[] = [];
  private ordered = 0;
  private entry: ExperimentEntry | undefined;
  private tables: Tables = new Map();
  private shareScores: (() => Promise<void>) | undefined;
  private serving: Promise<void> | undefined;
  private watchdog: Worker | undefined;
  private failure: Error | undefined;
  private closed = false;

  private constructor(
    private readonly connection: Connection,
    private readonly log: Log,
  ) {
    this.directory = new Directory(connection.redis);
    this.queue = this.directory.openQueue(randomUUID());
    this.roster = new Roster(connection.label, log);
  }

  static async connect(url: string, log: Log): Promise<QueueRunner> {
    return new QueueRunner(await Connection.open(url, log), log);
  }

  /** For each thread, one batch at work and one that waits. */
  get capacity(): number {
    return Math.min(2 * this.roster.threads + 2, MAX_BATCHES);
  }

  begin(experiment: Experiment, folder: string, tables: Tables, scores: ScoreService): void {
    if (experiment.problem.costly)
      this.shareScores = this.directory.scoreSharer(this.queue.name, scores, true);
    this.entry = entryOf(experiment, folder);
    this.tables = tables;
  }

  run(batch: Batch, signal: AbortSignal): Promise<BatchResult> {
    this.serving ??= this.serve(this.entry as ExperimentEntry).catch((error) => this.fail(error));
    const id = `batch-${++this.ordered}`;
    const abort = (): void => this.orders.get(id)?.reject(signal.reason);
    return new Promise<BatchResult>((resolve, reject) => {
      signal.throwIfAborted();
      if (this.failure) throw this.failure;
      signal.addEventListener('abort', abort);
      this.orders.set(id, { batch, tries: 0, resolve, reject });
      this.unsent.push(id);
    }).finally(() => {
      signal.removeEventListener('abort', abort);
      this.orders.delete(id);
    });
  }

  /** Takes the experiment out of Redis, which also stops its batches that are under way. */
  async close(): Promise<void> {
    this.closed = true;
    await this.watchdog?.close(true);
    await this.connection.briefly(this.clearUp());
    await this.queue.close();
    this.connection.close();
  }

  private async clearUp(): Promise<void> {
    await this.serving;
    await this.directory.remove(this.queue.name);
    await this.removeOwnQueues();
  }

  /** Those of earlier coordinators too. The folder's lock shows that they are dead. */
  private async removeOwnQueues(): Promise<void> {
    for (const [name, { owner }] of await this.directory.experiments()) {
      if (owner === this.entry?.owner) await this.directory.remove(name);
    }
  }

  private async serve(entry: ExperimentEntry): Promise<void> {
    await this.removeOwnQueues();
    if (this.closed) return;
    await this.watchForStalls();
    let nextBeat = 0;
    let pauseMs = SHORTEST_PAUSE_MS;
    while (!this.closed) {
      if (performance.now() >= nextBeat) {
        await this.beat(entry);
        nextBeat = performance.now() + HEARTBEAT_MS;
      }
      await this.send();
      const finished = await this.queue.getJobs(['completed', 'failed']);
      if (finished.length > 0) await this.collect(finished);
      else await sleep(pauseMs);
      pauseMs = finished.length > 0 ? SHORTEST_PAUSE_MS : Math.min(2 * pauseMs, LONGEST_PAUSE_MS);
    }
  }

  /** If workers looked for stalled jobs themselves, they could write a key after the experiment's end. */
  private watchForStalls(): Promise<void> {
    this.watchdog = new Worker(this.queue.name, null, {
      connection: this.connection.redis,
      prefix: KEY_PREFIX,
      stalledInterval: STALLED_CHECK_MS,
      maxStalledCount: MAX_STALLS,
    });
    this.watchdog.on('error', () => {});
    this.watchdog.on('stalled', () => this.log('A batch lost its worker, and will be run again.'));
    return this.watchdog.startStalledCheckTimer();
  }

  private async beat(entry: ExperimentEntry): Promise<void> {
    await this.directory.announce(this.queue.name, entry);
    await this.directory.offerTables(this.queue.name, this.tables);
    await this.shareScores?.();
    if (this.orders.size > 0) this.roster.update(await this.directory.workers(this.queue.name));
    // A removal that was broken off, after this coordinator was taken for dead, leaves the queue paused.
    if (await this.queue.isPaused()) await this.queue.resume();
    const held = await this.queue.getJobCountByTypes('waiting', 'active', 'completed', 'failed');
    // BullMQ ignores a job whose id it still holds.
    if (held < this.orders.size - this.unsent.length) this.unsent = [...this.orders.keys()];
  }

  private async send(): Promise<void> {
    const jobs = this.unsent.splice(0).flatMap((jobId) => {
      const order = this.orders.get(jobId);
      return order ? [{ name: 'batch', data: order.batch, opts: { jobId } }] : [];
    });
    if (jobs.length > 0) await this.queue.addBulk(jobs);
  }

  /** Jobs are removed first, so that one which has to be sent again finds its id free. */
  private async collect(finished: Job[]): Promise<void> {
    // Each event holds a copy of a result, and nobody listens to them.
    await Promise.all([
      ...finished.map(({ id }) => this.queue.remove(id as string)),
      this.queue.trimEvents(0),
      this.shareScores?.(),
    ]);
    for (const job of finished) this.settle(job);
  }

  private settle({ id = '', failedReason, returnvalue }: Job): void {
    const order = this.orders.get(id);
    if (!order) return;
    try {
      if (failedReason) throw new Error(failedReason);
      order.resolve(readResult(returnvalue, order.batch));
    } catch (error) {
      if (++order.tries === MAX_TRIES) {
        order.reject(new Error(`A batch failed ${MAX_TRIES} times on the queue: ${messageOf(error)}`));
        return;
      }
      this.log(`A batch failed, and will be sent again: ${messageOf(error)}`);
      this.unsent.push(id);
    }
  }

  private fail(error: unknown): void {
    this.failure = this.connection.explain(error);
    for (const order of this.orders.values()) order.reject(this.failure);
  }
}
