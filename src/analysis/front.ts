import { mean } from 'd3-array';
import type { GroundTruth, Presenter } from '../problems/problem.js';
import { boundOf, meetsThreshold } from './proof.js';

export interface FrontPoint {
  operations: number;
  error: number;
  /** Absent without a test set, and null where it is not finite. */
  testError?: number | null;
}

/** A stored program's length and errors, whatever its problem calls them. */
export function frontPointOf(best: unknown, presenter: Presenter): FrontPoint {
  const { error, operations } = presenter.fitnessOf?.(best) ?? (best as FrontPoint);
  return { error, operations, testError: (best as Partial<FrontPoint>).testError };
}

/** The points that no other beats on both error and length, shortest first. */
export function unbeaten<Some extends FrontPoint>(points: Some[]): Some[] {
  const front: Some[] = [];
  for (const point of points.toSorted((a, b) => a.operations - b.operations || a.error - b.error)) {
    if (point.error < (front.at(-1)?.error ?? Infinity)) front.push(point);
  }
  return front;
}

export interface ProvenFront {
  points: FrontPoint[];
  /** The length up to which it is complete. Null where nothing of any length is better. */
  upTo: number | null;
  /** Set where the proof covers only some programs, so that others may lie below it. */
  among?: string;
}

/** Undefined where the solver did not run. */
export function provenFrontOf(truth: GroundTruth, presenter: Presenter): ProvenFront | undefined {
  if (!truth.provenFront) return undefined;
  return {
    points: truth.provenFront.map((best) => frontPointOf(best, presenter)),
    upTo: meetsThreshold(truth) ? (truth.provenUpTo as number) : boundOf(truth),
    among: truth.provenAmong,
  };
}

/** Errors this close, as a share of the front's highest, differ by rounding alone. */
const ROUNDING = 1e-8;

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
  presenter: Presenter,
): FrontStanding | undefined {
  const proven = provenFrontOf(truth, presenter)?.points ?? [];
  if (proven.length === 0) return undefined;
  const reach = boundOf(truth) ?? Infinity;
  const own = front
    .map((best) => frontPointOf(best, presenter))
    .filter(({ operations }) => operations <= reach);
  const scale = Math.abs(proven[0].error) || 1;
  const excess = ({ error }: FrontPoint, bound: FrontPoint): number => {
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
