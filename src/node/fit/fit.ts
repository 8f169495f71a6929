import { setInterval } from 'node:timers/promises';
import * as z from 'zod';
import { InputError, withPlace } from '../../errors.js';
import type { ExactSetting } from '../../exact/reach.js';
import { planFit, type RunOrder, type RunOutcome, runKindsOf } from '../../experiment/fit-runs.js';
import { keyOf, RunSeries } from '../../experiment/fit-series.js';
import type { GroundTruth } from '../../problems/problem.js';
import type { RegressionBest } from '../../problems/regression/answer.js';
import { grammarShape } from '../../problems/regression/config.js';
import { seedSchema } from '../../problems/regression/data/read-data.js';
import { fitForm } from '../../problems/regression/fit-form.js';
import { type FitModel, type FitResult, resultOf, verdictsOf } from '../../problems/regression/fit-result.js';
import { LOSSES, weightsOf } from '../../problems/regression/loss.js';
import { checkExact } from '../../problems/regression/proof.js';
import type { FitPlan } from '../../problems/regression/recommend.js';
import { checkScale, type Split, spreadOf } from '../../problems/regression/setup.js';
import {
  askToStop,
  defaultWorkers,
  MAX_WORKERS,
  newProgress,
  readProgress,
  type SharedProgress,
  ThreadPool,
} from '../threads.js';

/** Keeps threads busy with the runs of a series. */
export class SeriesRunner {
  private readonly running = new Map<string, { progress: SharedProgress; ended: Promise<void> }>();
  private isStopped: boolean = false;
  private error: number = Infinity;

  constructor(
    private readonly series: RunSeries,
    private readonly search: (order: RunOrder, progress: SharedProgress) => Promise<RunOutcome>,
  ) {}

  /** What would count if the series were cut now. The error is that of the rows which the search sees. */
  get progress(): { evaluations: number; error: number } {
    const { due, evaluations } = this.series;
    const run = due && this.running.get(keyOf(due));
    const made = run && readProgress(run.progress);
    return {
      evaluations: evaluations + (made?.evaluations ?? 0),
      error: Math.min(this.error, made?.bestError ?? Infinity),
    };
  }

  /** Works on one thread until the series ends. The first run always starts. */
  async work(): Promise<void> {
    const { series, running } = this;
    while (series.due && !(this.isStopped && series.evaluations + running.size > 0)) {
      const order = series.next();
      await (order ? this.run(order) : Promise.race(Array.from(running.values(), ({ ended }) => ended)));
    }
  }

  stop(): void {
    this.isStopped = true;
    for (const { progress } of this.running.values()) askToStop(progress);
  }

  private run(order: RunOrder): Promise<void> {
    const progress = newProgress();
    const ended = this.search(order, progress).then((outcome) => {
      this.running.delete(keyOf(order));
      this.error = Math.min(this.error, readProgress(progress).bestError);
      this.series.record(order, outcome);
      if (!this.series.due) this.stop();
    });
    this.running.set(keyOf(order), { progress, ended });
    if (this.isStopped) this.stop();
    return ended;
  }
}

const DEFAULT_SECONDS = 10;
/** The longest that a timer can wait is about 24 days. */
const MAX_SECONDS = 1_000_000;
/** Starting a thread and the default proof take up to this long, which on a small table is added to the time. */
const START_UP_MS = 1500;
/** Reading and a longer proof come out of the time, but always leave the search this share of it. */
const LEAST_SEARCH_SHARE = 0.3;
/** What it takes at the end to score the front on each row, and to choose a formula on each searched one. */
const CLOSING_MS_PER_ROW = { scored: 0.0015, searched: 0.05 };
const PROGRESS_EVERY_MS = 100;

export const fitSettingsSchema = z.strictObject({
  ...grammarShape,
  loss: z.enum(['auto', ...LOSSES]).default('auto'),
  formula: z.string().optional(),
  start: z.record(z.string(), z.number()).optional(),
  exact: z.union([z.literal(false), z.int().min(0)]).optional(),
  seconds: z.number().gt(0).max(MAX_SECONDS).optional(),
  evaluations: z.int().min(1).optional(),
  seed: seedSchema.default(1),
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

/** Reports the progress, and stops the runs when the time is up. It never ends by itself. */
async function watch(
  runner: SeriesRunner,
  { setup: { train, test }, searched }: FitPlan,
  { evaluations = Infinity, seconds = evaluations === Infinity ? DEFAULT_SECONDS : Infinity }: FitSettings,
  { signal, onProgress, startedAt }: FitControls,
  ended: AbortSignal,
): Promise<void> {
  const { target } = searched.train;
  const rows = train.target.length + (test?.target.length ?? 0);
  const closing = rows * CLOSING_MS_PER_ROW.scored + target.length * CLOSING_MS_PER_ROW.searched;
  const deadline = startedAt + seconds * 1000 - closing;
  const startUp = { from: performance.now(), most: searched.train === train ? START_UP_MS : 0 };
  const spread = spreadOf(target, weightsOf(searched.train));
  let [end, hasBegun] = [Infinity, false];
  for await (const _ of setInterval(PROGRESS_EVERY_MS, undefined, { signal: ended })) {
    const now = performance.now();
    const { evaluations: made, error } = runner.progress;
    const delayed = deadline + Math.min(now - startUp.from, startUp.most);
    if (!hasBegun) end = Math.max(delayed, now + LEAST_SEARCH_SHARE * seconds * 1000);
    hasBegun ||= made > 0;
    if (signal?.aborted || now >= end) runner.stop();
    const share = Math.min(1, Math.max(made / evaluations, (now - startedAt) / (end - startedAt)));
    onProgress?.({ share, evaluations: made, r2: error < Infinity ? 1 - (error / spread) ** 2 : null });
  }
}

/** Searches on all threads, of which one first makes the proof. That needs every training row. */
async function searchedModel(
  data: Split,
  settings: FitSettings,
  controls: FitControls,
): Promise<FitModel & { evaluations: number }> {
  const plan = planFit(data, settings);
  const { setup, searched, losses } = plan;
  const {
    evaluations = Infinity,
    workers = defaultWorkers(),
    exact: asked = searched.train === setup.train,
  } = settings;
  const exact: ExactSetting = typeof asked === 'number' ? { maxOperations: asked } : asked;
  withPlace('--exact', () => checkExact(setup, exact));

  const series = new RunSeries(searched, runKindsOf(searched, losses), String(settings.seed), evaluations);
  const pool = new ThreadPool<typeof import('./fit.worker.js')>('fit.worker.js', workers, {
    workerData: searched,
  });
  const runner = new SeriesRunner(series, (order, progress) => pool.run('search', { order, progress }));
  let truth: GroundTruth<RegressionBest> | undefined;
  const work = async (_: unknown, thread: number): Promise<void> => {
    try {
      if (exact && thread === 0)
        truth = await pool.run('prove', { train: setup.train, exact }, controls.signal);
    } catch (error) {
      if (!controls.signal?.aborted) throw error;
    }
    await runner.work();
  };
  const ended = new AbortController();
  try {
    const watching = watch(runner, plan, settings, controls, ended.signal);
    await Promise.race([watching, Promise.all(Array.from({ length: workers }, work))]);
  } finally {
    ended.abort();
    runner.stop();
    await pool.close();
  }
  return { ...resultOf(plan, { fronts: series.fronts, truth }), evaluations: series.evaluations };
}

/** Searches for formulas on all cores, and holds them against the exact solver and a linear model. */
export async function fitData(
  data: FitData,
  settings: FitSettings,
  controls: FitControls,
): Promise<FitResult> {
  checkScale(data);
  const { seed, formula, start } = settings;
  if (start && formula === undefined)
    throw new InputError('Starting values are for the parameters of a formula, and none is given.');
  const model =
    formula === undefined
      ? await searchedModel(data, settings, controls)
      : fitForm(data, { ...settings, formula });
  return {
    ...model,
    notes: [...data.notes, ...verdictsOf(model)],
    seed: String(seed),
    interrupted: controls.signal?.aborted ?? false,
    timing: { ms: Math.round(performance.now() - controls.startedAt) },
  };
}
