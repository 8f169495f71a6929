import { workerData } from 'piscina';
import type { ExactSetting } from '../../exact/reach.js';
import { makeRun, proveFit, type RunOrder, type RunOutcome } from '../../experiment/fit-runs.js';
import type { GroundTruth } from '../../problems/problem.js';
import type { RegressionBest } from '../../problems/regression/answer.js';
import type { DataSet } from '../../problems/regression/data/data-set.js';
import type { Setup } from '../../problems/regression/setup.js';
import { reportTo, type SharedProgress } from '../threads.js';

const setup = workerData as Setup;

/** A run that is stopped ends with the generation that it is making. */
export function search({ order, progress }: { order: RunOrder; progress: SharedProgress }): RunOutcome {
  return makeRun(setup, order, reportTo(progress));
}

export function prove(job: { train: DataSet; exact: ExactSetting }): GroundTruth<RegressionBest> {
  return proveFit({ ...setup, train: job.train }, job.exact);
}
