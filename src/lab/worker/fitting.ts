import { planFit, proveFit, runKindsOf, startFitRun } from '../../experiment/fit-runs.js';
import { RunSeries } from '../../experiment/fit-series.js';
import { commandLine } from '../../format.js';
import type { DataSource, RegressionConfig } from '../../problems/regression/config.js';
import { resultOf, verdictsOf } from '../../problems/regression/fit-result.js';
import type { Split } from '../../problems/regression/setup.js';
import { drawnRows } from '../../report/charts/formula-charts.js';
import type { FitState, Fitted } from '../messages.js';
import { FIT_EVALUATIONS, FIT_SEED, type Settings } from '../settings.js';
import { faultAt, numberIn } from './config.js';

/** Makes the runs that `fit` makes, a generation at a time, and yields the share of the budget that is spent. */
function* fitting(
  data: Split,
  { data: source, operators }: RegressionConfig,
  evaluations: number,
): Generator<number, Fitted> {
  const plan = planFit(data, { operators, loss: 'auto', seed: FIT_SEED });
  const { setup, searched, losses } = plan;
  const series = new RunSeries(searched, runKindsOf(searched, losses), String(FIT_SEED), evaluations);
  for (let order = series.next(); order; order = series.next()) {
    const { live, finish } = startFitRun(searched, order);
    while (!live.finished) {
      live.step();
      yield (series.evaluations + live.evaluations) / evaluations;
    }
    series.record(order, finish());
  }
  const truth = searched.train === setup.train ? proveFit(setup, true) : undefined;
  const { file, seed: _, ...flags } = source as Extract<DataSource, { file: string }>;
  const model = resultOf(plan, { fronts: series.fronts, truth });
  const command = commandLine(['countdown-gp', 'fit', file], {
    ...flags,
    operators: operators?.join(),
    evaluations,
  });
  return { model, verdicts: verdictsOf(model), rows: drawnRows(data), command };
}

/** It outlasts changes to the racers. */
let fit: { key: string; steps: Generator<number, Fitted>; state: FitState } | undefined;

/** Starts a fit, unless the latest one is of the same data and settings. */
export function prepareFit(
  dataKey: string,
  data: Split,
  problem: RegressionConfig,
  settings: Settings,
): FitState {
  const evaluations = numberIn(settings, 'fitEvaluations', true) ?? FIT_EVALUATIONS;
  if (evaluations < 1) throw faultAt('fitEvaluations', 'Give at least 1.');
  const key = JSON.stringify([dataKey, problem, evaluations]);
  if (fit?.key !== key) fit = { key, steps: fitting(data, problem, evaluations), state: 0 };
  return fit.state;
}

/** Goes on with the fit for about so long. */
export function advanceFit(ms: number): FitState {
  const current = fit as NonNullable<typeof fit>;
  const until = performance.now() + ms;
  // If a step throws, the generator is spent and the next fit must start afresh.
  fit = undefined;
  while (typeof current.state === 'number' && performance.now() < until)
    current.state = current.steps.next().value;
  fit = current;
  return current.state;
}
