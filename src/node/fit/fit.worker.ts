import { workerData } from 'piscina';
import { DEFAULT_WORK, type ExactSetting } from '../../exact/reach.js';
import { makeRun, type RunOrder, type RunOutcome } from '../../experiment/fit-series.js';
import type { GroundTruth } from '../../problems/problem.js';
import type { RegressionBest } from '../../problems/regression/answer.js';
import { proveFormulas } from '../../problems/regression/proof.js';
import type { Setup } from '../../problems/regression/setup.js';
import { reportTo, type SharedProgress } from '../threads.js';

/** With fitted numbers a proof covers few of the search's formulas, so it should take little of the search's time. */
const PARTIAL_PROOF_SHARE = 0.15;

const setup = workerData as Setup;

/** A run that is stopped ends with the generation that it is making. */
export function search({ order, progress }: { order: RunOrder; progress: SharedProgress }): RunOutcome {
  return makeRun(setup, order, reportTo(progress));
}

export function prove({
  train,
  exact,
}: Pick<Setup, 'train'> & { exact: ExactSetting }): GroundTruth<RegressionBest> {
  const share = setup.constants === 'fit' ? PARTIAL_PROOF_SHARE : 1;
  return proveFormulas({ ...setup, train }, exact, false, share * DEFAULT_WORK);
}
