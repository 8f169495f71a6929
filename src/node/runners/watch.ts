import { formatCount } from '../../format.js';
import { createGauge, type Reading, readGauge } from './gauge.js';
import { type Batch, type RunProgress, runIdIn } from './runner.js';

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
  gauge: Float64Array;
  reading: Reading;
  /** Times are counted in looks, so that a process that was suspended does not seem to have stalled. */
  runMs: number;
  /** Since the reading last changed. `bytes` is the process's memory then. */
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

  async during<Result>(batch: Batch, work: (gauge: Float64Array) => Promise<Result>): Promise<Result> {
    const gauge = createGauge();
    const entry = { batch, gauge, reading: readGauge(gauge), runMs: 0, generation: newGeneration() };
    this.watched.add(entry);
    const ticker = setInterval(() => this.look(entry), WATCH_MS);
    try {
      const result = await work(gauge);
      this.endGeneration(entry);
      return result;
    } finally {
      clearInterval(ticker);
      this.watched.delete(entry);
    }
  }

  /** The run in the oldest batch that has been going for a while, if there is one. */
  get longRun(): RunProgress | undefined {
    const isLong = ({ reading, runMs }: Watched): boolean => reading.run >= 0 && runMs >= LONG_RUN_MS;
    const oldest = [...this.watched].find(isLong);
    if (!oldest) return undefined;
    const { run, evaluations, bestError } = oldest.reading;
    return {
      id: runIdIn(oldest.batch, run),
      evaluations,
      bestError: bestError === Infinity ? null : bestError,
    };
  }

  private endGeneration({ reading, generation }: Watched): void {
    if (reading.run >= 0) this.slowestMs = Math.max(this.slowestMs, generation.ms);
  }

  private look(entry: Watched): void {
    const reading = readGauge(entry.gauge);
    entry.runMs = reading.run === entry.reading.run ? entry.runMs + WATCH_MS : 0;
    entry.generation.ms += WATCH_MS;
    if (reading.run !== entry.reading.run || reading.evaluations !== entry.reading.evaluations) {
      this.endGeneration(entry);
      entry.reading = reading;
      entry.generation = newGeneration();
    } else if (reading.run >= 0 && !entry.generation.isReported) {
      const suspicion = this.suspicionOf(entry);
      if (suspicion) this.warn?.(`Run ${runIdIn(entry.batch, reading.run)} ${suspicion}`);
      entry.generation.isReported = suspicion !== undefined;
    }
  }

  /** Memory is watched because an array that passes its greatest length ends the whole process. */
  private suspicionOf({ generation }: Watched): string | undefined {
    const { ms } = generation;
    const megabytes = Math.round((process.memoryUsage.rss() - generation.bytes) / MEGABYTE);
    if (megabytes > SUSPECT_GROWTH_MB + THREAD_MB * (this.watched.size - 1)) {
      return `is still in one generation, during which memory has grown by ${formatCount(megabytes)} MB. A module may be allocating without end.`;
    }
    if (ms < Math.max(STALL_MS, STALL_FACTOR * this.slowestMs)) return undefined;
    return `has spent ${Math.round(ms / 1000)} s on one generation. A module may be in an endless loop.`;
  }
}
