import { z } from 'zod';
import { InputError, withPlace } from '../../errors.js';
import type { ExactSetting } from '../../exact/reach.js';
import type { GroundTruth } from '../../problems/problem.js';
import { MANY_ROWS, type RegressionBest } from '../../problems/regression/answer.js';
import { grammarShape } from '../../problems/regression/config.js';
import { type DataSet, sampleRows } from '../../problems/regression/data/data-set.js';
import { fitForm } from '../../problems/regression/fit-form.js';
import { type FitModel, type FitResult, resultOf } from '../../problems/regression/fit-result.js';
import { OPERATORS } from '../../problems/regression/formula/operators.js';
import { LOSSES, weightsOf, withLoss } from '../../problems/regression/loss.js';
import { checkExact } from '../../problems/regression/proof.js';
import {
  checkScale,
  grammarOf,
  lossesFor,
  SEARCHED_ROWS,
  type Setup,
  type Split,
  setupWith,
  spreadOf,
} from '../../problems/regression/setup.js';
import { askToStop, defaultWorkers, MAX_WORKERS, newProgress, readProgress, ThreadPool } from '../threads.js';
import type { RunOrder } from './fit.worker.js';

/** A run's evaluations times its rows. It makes a run last a few seconds. */
const RUN_WORK = 100_000_000;
/** What an evaluation costs beside its rows. */
const OVERHEAD_ROWS = 700;
/** Later runs are longer, so that a long fit also searches deeper. */
const RUNS_TO_GROW = 16;

interface StartedRun extends RunOrder {
  fullLength: number;
  front?: RegressionBest[];
}

/**
 * A fit is an endless series of independent runs, each of a fixed length, cut off after some count of
 * evaluations. Threads only work ahead in that series, and what lies past the cut is thrown away. So the
 * seed and that count repeat a fit on any number of threads, however it was ended.
 */
export class RunSeries {
  private readonly runs: StartedRun[] = [];
  private ordered = 0;
  private isStopped = false;

  constructor(
    private readonly seed: string,
    private readonly rows: number,
    private readonly evaluations: number,
  ) {}

  /** Keeps one thread busy until the series ends. The first run always starts. */
  async work(search: (order: RunOrder) => Promise<RegressionBest[]>): Promise<void> {
    while (this.ordered < this.evaluations && (!this.isStopped || this.runs.length === 0)) {
      const index = this.runs.length;
      const firstLength = RUN_WORK / (OVERHEAD_ROWS + Math.min(this.rows, SEARCHED_ROWS));
      const fullLength = Math.round(firstLength * Math.sqrt(1 + index / RUNS_TO_GROW));
      const evaluations = Math.min(fullLength, this.evaluations - this.ordered);
      const order = { seed: `${this.seed}/fit/${index}`, evaluations, progress: newProgress() };
      const run: StartedRun = { ...order, fullLength };
      this.runs.push(run);
      this.ordered += evaluations;
      if (this.isStopped) this.stop();
      run.front = await search(order);
    }
  }

  stop(): void {
    this.isStopped = true;
    for (const { progress } of this.runs) askToStop(progress);
  }

  /** What would count if the series were cut now. The error is that of the rows which the search sees. */
  get progress(): { evaluations: number; error: number } {
    const runs = this.counted.map(({ progress }) => readProgress(progress));
    return {
      evaluations: runs.reduce((sum, run) => sum + run.evaluations, 0),
      error: runs.reduce((least, run) => Math.min(least, run.bestError), Infinity),
    };
  }

  get fronts(): RegressionBest[][] {
    return this.counted.map(({ front = [] }) => front);
  }

  /** The runs up to the first that is short of its length. */
  private get counted(): StartedRun[] {
    const cut = this.runs.findIndex(
      ({ progress, fullLength }) => readProgress(progress).evaluations < fullLength,
    );
    return cut < 0 ? this.runs : this.runs.slice(0, cut + 1);
  }
}

const DEFAULT_SECONDS = 10;
/** The longest that a timer can wait is about 24 days. */
const MAX_SECONDS = 1_000_000;
/** Starting a thread and the default proof take up to this long, which on a small table is added to the time. */
const START_UP_MS = 1500;
/** Reading and a longer proof come out of the time, but always leave the search this share of it. */
const LEAST_SEARCH_SHARE = 0.3;
/** What it takes at the end to score the front on one row of a large table. */
const CLOSING_MS_PER_ROW = 0.0015;
const PROGRESS_EVERY_MS = 100;

export const fitSettingsSchema = z.strictObject({
  ...grammarShape,
  loss: z.enum(['auto', ...LOSSES]).default('auto'),
  formula: z.string().optional(),
  start: z.record(z.string(), z.number()).optional(),
  exact: z.union([z.literal(false), z.int().min(0)]).optional(),
  seconds: z.number().gt(0).max(MAX_SECONDS).optional(),
  evaluations: z.int().min(1).optional(),
  seed: z.union([z.int(), z.string().min(1)]).default(1),
  workers: z.int().min(1).max(MAX_WORKERS).optional(),
});

type FitSettings = z.infer<typeof fitSettingsSchema>;

export interface FitProgress {
  /** How much of the budget is spent, from 0 to 1. */
  share: number;
  evaluations: number;
  /** The best on the training rows so far; null until there is one. */
  r2: number | null;
}

interface FitControls {
  /** Ends the fit early, with what it has. */
  signal?: AbortSignal;
  onProgress?(progress: FitProgress): void;
  /** When the clock started, by `performance.now()`. */
  startedAt: number;
}

export type FitData = Split & { notes: string[] };

/** The search gets no test row, and of a large table only a sample. A proof needs every training row. */
async function searchAndProve(
  setup: Setup,
  searched: DataSet,
  settings: FitSettings,
  controls: FitControls,
): Promise<{ fronts: RegressionBest[][]; evaluations: number; truth?: GroundTruth<RegressionBest> }> {
  const { train, test } = setup;
  const { evaluations = Infinity, workers = defaultWorkers(), seed } = settings;
  const { seconds = evaluations === Infinity ? DEFAULT_SECONDS : Infinity } = settings;
  const { signal, onProgress, startedAt } = controls;
  const exact: ExactSetting =
    typeof settings.exact === 'number'
      ? { maxOperations: settings.exact }
      : (settings.exact ?? searched === train);
  withPlace('--exact', () => checkExact(setup, exact));

  const series = new RunSeries(String(seed), searched.target.length, evaluations);
  const rows = train.target.length + (test?.target.length ?? 0);
  const deadline = startedAt + seconds * 1000 - rows * CLOSING_MS_PER_ROW;
  const startUp = { from: performance.now(), most: searched === train ? START_UP_MS : 0 };
  const spread = spreadOf(searched.target, weightsOf(searched));
  const pool = new ThreadPool<typeof import('./fit.worker.js')>('fit.worker.js', workers, {
    workerData: { ...setup, train: searched, test: null },
  });
  let searchEnd: number | undefined;
  let ticker: NodeJS.Timeout | undefined;
  const watching = new Promise<never>((_, fail) => {
    ticker = setInterval(() => {
      const now = performance.now();
      const { evaluations: made, error } = series.progress;
      const end =
        searchEnd ??
        Math.max(
          deadline + Math.min(now - startUp.from, startUp.most),
          now + LEAST_SEARCH_SHARE * seconds * 1000,
        );
      if (made > 0) searchEnd = end;
      if (signal?.aborted || now >= (searchEnd ?? Infinity)) series.stop();
      const share = Math.min(1, Math.max(made / evaluations, (now - startedAt) / (end - startedAt)));
      try {
        onProgress?.({ share, evaluations: made, r2: error < Infinity ? 1 - (error / spread) ** 2 : null });
      } catch (fault) {
        fail(fault);
      }
    }, PROGRESS_EVERY_MS);
  });

  const prove = async (): Promise<GroundTruth<RegressionBest> | undefined> => {
    if (exact === false) return undefined;
    return pool.run('prove', { train, exact }, signal).catch((error) => {
      if (!signal?.aborted) throw error;
      return undefined;
    });
  };
  const work = (): Promise<void> => series.work((order) => pool.run('search', order));
  try {
    const proof = prove();
    const threads = [proof.then(work), ...Array.from({ length: workers - 1 }, work)];
    await Promise.race([Promise.all(threads), watching]);
    return { fronts: series.fronts, evaluations: series.progress.evaluations, truth: await proof };
  } finally {
    clearInterval(ticker);
    series.stop();
    await pool.close();
  }
}

/** Searches for formulas on all cores, and holds them against the exact solver and a linear model. */
export async function fitData(
  data: FitData,
  settings: FitSettings,
  controls: FitControls,
): Promise<FitResult> {
  checkScale(data);
  const { operators, constants, maxSize, seed, formula, start } = settings;
  const ended = (model: FitModel & { evaluations: number }): FitResult => ({
    ...model,
    notes: data.notes,
    seed: String(seed),
    interrupted: controls.signal?.aborted ?? false,
    timing: { ms: Math.round(performance.now() - controls.startedAt) },
  });
  if (formula !== undefined) return ended(fitForm(data, { ...settings, formula }));
  if (start) throw new InputError('Starting values are for the parameters of a formula, and none is given.');
  // The order in which the operators were named must not change the search.
  const chosen = operators && OPERATORS.filter((operator) => operators.includes(operator));
  const problem = setupWith(grammarOf({ operators: chosen, constants, maxSize }), data);
  const losses = lossesFor(problem, settings.loss);
  const setup = withLoss(problem, losses[0]);
  const searched = sampleRows(setup.train, MANY_ROWS, String(seed));
  const { evaluations, ...found } = await searchAndProve(setup, searched, settings, controls);
  return ended({ ...resultOf(setup, searched, found, losses), evaluations });
}
