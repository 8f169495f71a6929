import { boundOf } from '../../../analysis/summary/proof.js';
import type { GroundTruth, Presenter } from '../../../problems/problem.js';
import type { FrontPoint, ProvenFront } from '../front-chart.js';

/** Where a stored program stands on the front chart. */
export function frontPointOf(best: unknown, presenter: Presenter): FrontPoint {
  const { error, operations } = presenter.fitnessOf?.(best) ?? (best as FrontPoint);
  return { error, operations, testError: (best as Partial<FrontPoint>).testError };
}

/** Undefined where the solver did not run, as in results of the first release. */
export function provenFrontOf(truth: GroundTruth, presenter: Presenter): ProvenFront | undefined {
  if (!truth.provenFront) return undefined;
  return {
    points: truth.provenFront.map((best) => frontPointOf(best, presenter)),
    upTo: boundOf(truth),
    among: truth.provenAmong,
  };
}
