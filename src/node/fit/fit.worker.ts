import { workerData } from 'piscina';
import type { ExactSetting } from '../../exact/schema.js';
import { defaultNameOf, resolveOptions } from '../../experiment/algorithm.js';
import { LiveRun } from '../../experiment/live-run.js';
import type { Algorithm, RunJob } from '../../experiment/records.js';
import type { GroundTruth } from '../../problems/problem.js';
import type { RegressionBest } from '../../problems/regression/answer.js';
import { proveFormulas } from '../../problems/regression/proof.js';
import type { Setup } from '../../problems/regression/setup.js';
import { regressionTask } from '../../problems/regression/task.js';
import { regressionTuning } from '../../problems/regression/tuning.js';
import { Gauge, type RunOrder } from './run-order.js';

const setup = workerData as Setup;

/** The front of one run of the `best` preset, to the end of its evaluations or of the generation in which it is stopped. */
export function search({ seed, evaluations, gauge }: RunOrder): RegressionBest[] {
  const settings = resolveOptions({}, () => regressionTuning(setup));
  const job: RunJob = {
    seed,
    budget: { evaluations },
    // A run that is exact goes on to find the shorter form.
    stop: 'budget',
    problem: { type: 'regression' },
    truth: { instance: { id: 'fit' }, optimum: null, goal: { error: null, length: null }, solver: null },
    algorithm: { name: defaultNameOf(settings), ...settings } as Algorithm,
    repeat: 0,
  };
  const live = new LiveRun(job, regressionTask(setup), new Map(), { seed });
  do {
    live.step();
    gauge[Gauge.evaluations] = live.evaluations;
    gauge[Gauge.error] = live.bestError;
  } while (!live.finished && gauge[Gauge.stop] === 0);
  return live.result().front ?? [];
}

export function prove({
  train,
  exact,
}: Pick<Setup, 'train'> & { exact: ExactSetting }): GroundTruth<RegressionBest> {
  return proveFormulas({ ...setup, train }, exact);
}
