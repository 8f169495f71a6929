import { least } from 'd3-array';
import { unbeaten } from '../../analysis/front.js';
import { InputError } from '../../errors.js';
import { resolveExperiment } from '../../experiment/config/resolve.js';
import {
  type LiveRun,
  type RecordedGeneration,
  recordGenerations,
  startRun,
} from '../../experiment/live-run.js';
import type { InstanceRecord, Run } from '../../experiment/records.js';
import { deal } from '../../problems/countdown/deal/deal.js';
import { shortDigest } from '../../problems/digests.js';
import { problemKindOf } from '../../problems/kinds.js';
import type { Presenter } from '../../problems/problem.js';
import type { RegressionConfig } from '../../problems/regression/config.js';
import { unpackTable } from '../../problems/regression/instance.js';
import type { Split } from '../../problems/regression/setup.js';
import type { Front } from '../../report/charts/front-chart.js';
import { INK } from '../../report/charts/style.js';
import { solverCard } from '../../report/page/cards.js';
import type { ProgramCard } from '../../report/page/page-data.js';
import type { FitState, Prepared } from '../messages.js';
import { MAX_MEGABYTES, type Settings } from '../settings.js';
import { configOf, faultAt, inPageWords, placeOfKey, rulesOf } from './config.js';
import { prepareFit } from './fitting.js';

/** More points would share pixels on the logarithmic axis. */
const MOST_GENERATIONS = 500;
/** More dots would hide each other, and would slow the page. */
const MOST_DOTS = 500;

/** One algorithm's run, with what the charts need of its past. */
export class Racer {
  readonly generations: readonly RecordedGeneration[];
  /** Set once the run is over. */
  result: Run | undefined;

  constructor(readonly live: LiveRun) {
    this.generations = recordGenerations(live, MOST_GENERATIONS);
    live.observe(() => {
      if (live.finished) this.result = live.result();
    });
  }

  get name(): string {
    return this.live.job.algorithm.name;
  }

  get hasBegun(): boolean {
    return this.generations.length > 0;
  }

  get best(): unknown {
    return (this.result ?? this.live).best;
  }

  /** The latest generation's legal programs, thinned evenly, and the unbeaten among them all. */
  get population(): Pick<Front, 'points' | 'others'> {
    if (!this.hasBegun) return { points: [] };
    const { size, errors, lengths } = this.live.population;
    const members = Array.from({ length: size }, (_, at) => ({ error: errors[at], operations: lengths[at] }));
    const legal = members.filter(({ error }) => error < Infinity);
    const spacing = Math.ceil(legal.length / MOST_DOTS);
    return { points: unbeaten(legal), others: legal.filter((_, at) => at % spacing === 0) };
  }
}

/** The page draws this often at full speed. */
export const SLICE_MS = 150;
/** In some games the first generation solves nearly every round. */
const MOST_DEALS = 12;

export interface Race {
  prepared: Prepared;
  racers: Racer[];
  truth: InstanceRecord;
  presenter: Presenter;
  data: Split | undefined;
  fit: FitState | undefined;
}

/** A proof can take seconds, and most changes are to the racers. */
let solved: { key: string; truth: InstanceRecord } | undefined;

async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > MAX_MEGABYTES * 2 ** 20)
    throw faultAt('data', `The lab reads up to ${MAX_MEGABYTES} MB. Give a larger file to countdown-gp fit.`);
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) throw faultAt('data', `${file.name} cannot be read. Choose it again.`);
  return new Uint8Array(bytes);
}

function solverCardOf(truth: InstanceRecord, presenter: Presenter): ProgramCard {
  const fact =
    truth.solvers.length > 0
      ? 'The rules allow no program at all.'
      : 'This is beyond its reach, so nothing is proven.';
  return solverCard(truth, presenter) ?? { name: 'Exact solver', colour: INK, facts: [fact], view: null };
}

/** Reads the config as `run` does, solves its one instance, and starts repeat 0 of each algorithm. */
export async function prepareRace(settings: Settings, file: File | undefined): Promise<Race> {
  const config = configOf(settings, file);
  const bytes = file ? [await bytesOf(file)] : [];
  const warnings: string[] = [];
  const refuseModule = (): never => {
    throw new InputError('The lab cannot load a module. Run such a config on the command line.');
  };
  const { experiment, instances, tables } = await resolveExperiment(config, {
    name: 'lab',
    placeOf: placeOfKey,
    openFile: (name) => ({ name, bytes }),
    loadModule: refuseModule,
    onWarning: (warning) => warnings.push(inPageWords(warning)),
  });
  const { problem, algorithms } = experiment;
  if (algorithms.some(({ variantOf }) => variantOf))
    throw new InputError('The lab runs no sweeps. Add a racer for each value.');
  const [instance] = instances;
  const kind = problemKindOf(problem);
  const key = JSON.stringify([problem, instance]);
  if (solved?.key !== key)
    solved = { key, truth: { instance, ...kind.groundTruth(problem, instance, tables) } };
  const { truth } = solved;
  const presenter = kind.presenter(problem);
  // A run would take its first exact answer for the optimum, where no length is proven.
  if (truth.goal.length === null) config.stop ??= 'budget';
  config.name = `lab-${shortDigest(JSON.stringify([config, instance])).slice(-5)}`;
  const { stop = experiment.stop } = config;
  const racers = algorithms.map(
    (algorithm) => new Racer(startRun({ ...experiment, stop, truth, algorithm, repeat: 0 }, tables)),
  );
  const [data] = Array.from(tables.values(), unpackTable) as (Split | undefined)[];
  const prepared: Prepared = {
    config,
    label: presenter.label(instance),
    tiles: config.problem.puzzles as Prepared['tiles'],
    options: algorithms.map((algorithm) => ({ ...algorithm })),
    columns: data ? [...data.train.names, data.train.targetName] : [],
    warnings,
    meaning: `${presenter.errorMeaning}${data ? ' The badges and the winner go by it, and not by the test rows.' : ''}`,
    solver: solverCardOf(truth, presenter),
  };
  const fit = data && prepareFit(key, data, config.problem as RegressionConfig, settings);
  return { prepared, racers, truth, presenter, data, fit };
}

/** A solvable round that no racer finishes in its first generation, if a few deals bring one. */
export async function dealRound(settings: Settings, seed: number): Promise<Settings> {
  for (let dealt = 1; ; dealt++) {
    const [{ numbers, target }] = deal({ count: 1, seed: seed + dealt, solvable: true }, rulesOf(settings));
    const round = { numbers: numbers.join(' '), target: String(target) };
    const race = await prepareRace({ ...settings, ...round, stop: '' }, undefined);
    advance(race, 1);
    if (dealt === MOST_DEALS || !race.racers.some(({ result }) => result?.evaluationsToOptimal)) return round;
  }
}

/** Makes that many generations of every racer or, for a moment, always one of the racer that has spent least. */
export function advance({ racers }: Race, generations?: number): void {
  const running = (): Racer[] => racers.filter(({ result }) => !result);
  const until = performance.now() + SLICE_MS;
  for (let made = 0; running().length > 0; made++) {
    if (generations === undefined) least(running(), ({ live }) => live.evaluations)?.live.step();
    else for (const { live } of running()) live.step();
    if (made + 1 === generations || performance.now() > until) return;
  }
}
