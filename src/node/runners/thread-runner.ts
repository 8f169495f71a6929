import { messageOf } from '../../errors.js';
import type { ModulePaths } from '../../experiment/algorithm.js';
import { formatCount } from '../../format.js';
import type { Tables } from '../../problems/digests.js';
import type { ScoreService, Socket } from '../modules/score-service.js';
import {
  defaultWorkers,
  newProgress,
  readProgress,
  type SharedProgress,
  ThreadPool,
  type ThreadProgress,
} from '../threads.js';
import {
  BATCH_MS,
  type Batch,
  type BatchResult,
  type Runner,
  type RunProgress,
  runIdIn,
  type SolveBatch,
} from './batch.js';

const WATCH_MS = 250;
const LONG_RUN_MS = 1000;
const STALL_MS = 10_000;
/** A generation is only suspect when it takes this many times as long as the slowest that has ended. */
const STALL_FACTOR = 3;
const MEGABYTE = 2 ** 20;
const SUSPECT_GROWTH_MB = 400;
/** What each other thread may take meanwhile, for no fault of the run. */
const THREAD_MB = 100;

interface Watched {
  batch: Batch;
  shared: SharedProgress;
  seen: ThreadProgress;
  /** Times are counted in looks, so that a process that was suspended does not seem to have stalled. */
  runMs: number;
  /** Since the progress last changed. `bytes` is the process's memory then. */
  generation: { ms: number; bytes: number; isReported: boolean };
}

function newGeneration(): Watched['generation'] {
  return { ms: 0, bytes: process.memoryUsage.rss(), isReported: false };
}

/** Follows the runs under way on threads. A module's endless loop cannot be told from slow work, only named. */
export class RunWatch {
  private readonly watched = new Set<Watched>();
  private slowestMs = 0;

  constructor(private readonly warn?: (message: string) => void) {}

  async during<Result>(batch: Batch, work: (shared: SharedProgress) => Promise<Result>): Promise<Result> {
    const shared = newProgress();
    const entry = { batch, shared, seen: readProgress(shared), runMs: 0, generation: newGeneration() };
    this.watched.add(entry);
    const ticker = setInterval(() => this.look(entry), WATCH_MS);
    try {
      const result = await work(shared);
      this.endGeneration(entry);
      return result;
    } finally {
      clearInterval(ticker);
      this.watched.delete(entry);
    }
  }

  /** The run in the oldest batch that has been going for a while, if there is one. */
  get longRun(): RunProgress | undefined {
    const isLong = ({ seen, runMs }: Watched): boolean => seen.run >= 0 && runMs >= LONG_RUN_MS;
    const oldest = [...this.watched].find(isLong);
    if (!oldest) return undefined;
    const { run, evaluations, bestError } = oldest.seen;
    return {
      id: runIdIn(oldest.batch, run),
      evaluations,
      bestError: bestError === Infinity ? null : bestError,
    };
  }

  private endGeneration({ seen, generation }: Watched): void {
    if (seen.run >= 0) this.slowestMs = Math.max(this.slowestMs, generation.ms);
  }

  private look(entry: Watched): void {
    const seen = readProgress(entry.shared);
    entry.runMs = seen.run === entry.seen.run ? entry.runMs + WATCH_MS : 0;
    entry.generation.ms += WATCH_MS;
    if (seen.run !== entry.seen.run || seen.evaluations !== entry.seen.evaluations) {
      this.endGeneration(entry);
      entry.seen = seen;
      entry.generation = newGeneration();
    } else if (seen.run >= 0 && !entry.generation.isReported) {
      const suspicion = this.suspicionOf(entry);
      if (suspicion) this.warn?.(`Run ${runIdIn(entry.batch, seen.run)} ${suspicion}`);
      entry.generation.isReported = suspicion !== undefined;
    }
  }

  /** Memory is watched because an array that passes its greatest length ends the whole process. */
  private suspicionOf({ generation, batch }: Watched): string | undefined {
    const { ms } = generation;
    const megabytes = Math.round((process.memoryUsage.rss() - generation.bytes) / MEGABYTE);
    if (megabytes > SUSPECT_GROWTH_MB + THREAD_MB * (this.watched.size - 1)) {
      return `is still in one generation, during which memory has grown by ${formatCount(megabytes)} MB. A module may be allocating without end.`;
    }
    // A costly module's calls are watched one by one.
    if (batch.problem.costly || ms < Math.max(STALL_MS, STALL_FACTOR * this.slowestMs)) return undefined;
    return `has spent ${Math.round(ms / 1000)} s on one generation. A module may be in an endless loop.`;
  }
}

interface RunnerOptions {
  /** As for a pool: needed where more batches are sent than the capacity. */
  standing?: boolean;
  /** Hears of a run in which a user's module may never return. */
  onWarning?(message: string): void;
  /** For every batch that brings none of its own. */
  tables?: Tables;
  scores?: ScoreService;
}

/** A copy that goes to a thread with every batch at no cost. */
export function inSharedMemory(bytes: Uint8Array): Uint8Array {
  const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
  shared.set(bytes);
  return shared;
}

/** Worker threads. They load the modules in `modulePaths` and no others. */
export class ThreadRunner implements Runner {
  private readonly watch: RunWatch;
  private readonly pool: ThreadPool<typeof import('./thread.worker.js')>;
  private readonly tables: Tables;
  private readonly scores: ScoreService | undefined;

  constructor(
    private readonly modulePaths: ModulePaths,
    readonly capacity = defaultWorkers(),
    { standing, onWarning, tables = new Map(), scores }: RunnerOptions = {},
  ) {
    this.tables = new Map([...tables].map(([digest, bytes]) => [digest, inSharedMemory(bytes)]));
    this.scores = scores;
    this.watch = new RunWatch(Object.keys(modulePaths).length > 0 ? onWarning : undefined);
    this.pool = new ThreadPool('thread.worker.js', capacity, { standing, workerData: modulePaths });
  }

  longRun(): RunProgress | undefined {
    return this.watch.longRun;
  }

  /** After a thread's death the first run is tried alone, so that only a run that kills a thread fails. */
  async run(
    batch: Batch,
    signal: AbortSignal,
    tables: Tables = this.tables,
    scores = this.scores,
  ): Promise<BatchResult> {
    const attempt = (runs: Batch['runs']): Promise<BatchResult> =>
      this.watch.during(batch, (progress) => {
        const socket = this.socketFor(batch, scores);
        const task = { batch: { ...batch, runs }, tables, progress, socket };
        return this.pool.run('run', task, signal, socket?.port);
      });
    try {
      return await attempt(batch.runs);
    } catch {
      signal.throwIfAborted();
    }
    try {
      const alone = await attempt(batch.runs.slice(0, 1));
      return { ...alone, ms: Math.max(alone.ms, BATCH_MS) };
    } catch (error) {
      signal.throwIfAborted();
      return { outcomes: [{ failure: `its worker thread failed: ${messageOf(error)}` }], ms: BATCH_MS };
    }
  }

  solve(batch: SolveBatch, signal: AbortSignal): Promise<BatchResult> {
    const socket = this.socketFor(batch, this.scores);
    return this.pool.run('solve', { batch, tables: this.tables, socket }, signal, socket?.port);
  }

  /** Ends the threads at once, in the middle of a run too. */
  close(): Promise<void> {
    return this.pool.close();
  }

  private socketFor({ problem }: Batch | SolveBatch, scores?: ScoreService): Socket | undefined {
    const digest = problem.digest as string;
    return problem.costly ? scores?.connect({ module: this.modulePaths[digest], digest }) : undefined;
  }
}
