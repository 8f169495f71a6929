import { boundOf } from '../../../analysis/summary/proof.js';
import type { GroundTruth, Presenter } from '../../../problems/problem.js';
import type { FrontPoint, ProvenFront } from '../front-chart.js';

/** Undefined without a test set, and null where it is not finite. */
export function testErrorOf(best: unknown): number | null | undefined {
  return (best as Partial<FrontPoint> | null)?.testError;
}

/** Where a stored program stands on the front chart. */
export function frontPointOf(best: unknown, presenter: Presenter): FrontPoint {
  const { error, operations } = presenter.fitnessOf?.(best) ?? (best as FrontPoint);
  return { error, operations, testError: testErrorOf(best) };
}

/** Undefined where the solver did not run, as in results of the first release. */
export function provenFrontOf(truth: GroundTruth, presenter: Presenter): ProvenFront | undefined {
  if (!truth.provenFront) return undefined;
  return {
    points: truth.provenFront.map((best) => frontPointOf(best, presenter)),
    upTo: boundOf(truth),
  };
}
