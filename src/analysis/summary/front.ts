import { mean } from 'd3-array';
import type { GroundTruth, Presenter } from '../../problems/problem.js';
import { boundOf } from './proof.js';

/** Errors this close, as a share of the front's highest, differ by rounding alone. */
const ROUNDING = 1e-8;

interface Point {
  error: number;
  operations: number;
}

/** How a run's front stands to the proven one. */
export interface FrontStanding {
  /** The share of the proven front's points that a program of the run matches on both error and length. */
  matched: number;
  /** The mean error above the proven one of the same length, as a share of the proven front's highest. */
  gap: number | null;
}

/** Programs longer than the proof goes have nothing to be held against, and play no part. */
export function frontStanding(
  front: unknown[],
  truth: GroundTruth,
  { fitnessOf = (best) => best as Point }: Presenter,
): FrontStanding | undefined {
  if (!truth.provenFront?.length) return undefined;
  const proven = truth.provenFront.map((best) => fitnessOf(best));
  const reach = boundOf(truth) ?? Number.POSITIVE_INFINITY;
  const own = front.map((best) => fitnessOf(best)).filter(({ operations }) => operations <= reach);
  const scale = Math.abs(proven[0].error) || 1;
  const excess = ({ error }: Point, bound: Point): number => {
    const share = (error - bound.error) / scale;
    return share > ROUNDING ? share : 0;
  };
  const gaps = own.flatMap((point) => {
    const bound = proven.findLast(({ operations }) => operations <= point.operations);
    return bound ? excess(point, bound) : [];
  });
  const matched = proven.filter((bound) =>
    own.some((point) => point.operations <= bound.operations && excess(point, bound) === 0),
  );
  return { matched: matched.length / proven.length, gap: mean(gaps) ?? null };
}
