import { plural } from '../format.js';
import type { GroundTruth, Presenter } from '../problems/problem.js';

const METHOD_NAMES = new Map([
  ['bfs', 'the BFS reference'],
  ['fast', 'the fast method'],
]);

/** Whether the exact solver's best is the shortest program within a threshold. A longer one may have less error. */
export function meetsThreshold({ threshold, provenFront, provenAmong }: GroundTruth): boolean {
  const best = provenFront?.at(-1) as { error: number } | undefined;
  return (
    threshold !== undefined && provenAmong === undefined && best !== undefined && best.error <= threshold
  );
}

/** Whether the exact solver stopped at some length short of the goal, which a longer program may reach. */
export function isBounded(truth: GroundTruth): boolean {
  const { optimum, solvers, provenUpTo } = truth;
  return solvers.length > 0 && provenUpTo !== undefined && optimum === null && !meetsThreshold(truth);
}

/** The operations at which the proof stops short, or null where it does not. */
export function boundOf(truth: GroundTruth): number | null {
  return isBounded(truth) ? (truth.provenUpTo as number) : null;
}

/** Whether the exact solver has reached the goal, and proven that no shorter program does. */
export function isSettled(truth: GroundTruth): boolean {
  return truth.solvers.length > 0 && !isBounded(truth);
}

/** Whether the goal's length is only a module's word, which a shorter program may beat. */
export function isDeclared(truth: GroundTruth): boolean {
  return truth.goal.length !== null && truth.optimum === null && !isSettled(truth);
}

/** Whether success means no error beyond rounding. A threshold, or an optimum above 0, sets no bar for a test error. */
export function isExactGoal({ goal, threshold, optimum }: GroundTruth): boolean {
  const isPerfectFit = !optimum || (optimum as { r2?: number }).r2 === 1;
  return (
    goal.error === 0 || (goal.error !== null && goal.error > 0 && threshold === undefined && isPerfectFit)
  );
}

/** Whether success means a module's threshold, which a program may beat, on any of these instances. */
export function hasThreshold(instances: { threshold?: number | null }[]): boolean {
  return instances.some(({ threshold }) => typeof threshold === 'number');
}

/** What errors on these instances are measured from. */
export function goalWord(instances: { threshold?: number | null }[]): string {
  return hasThreshold(instances) ? 'threshold' : 'optimum';
}

/** Whether the goal's error only allows for rounding, so that an exact program may lie below it. */
export function isTolerance(truth: GroundTruth): boolean {
  return isExactGoal(truth) && truth.goal.error !== 0;
}

/** What a success reaches: `the threshold`, `an exact fit`, `the proven best distance` or `the lowest possible distance`. */
export function goalName(instances: GroundTruth[], { errorName }: Presenter): string {
  if (hasThreshold(instances)) return 'the threshold';
  if (instances.every(isTolerance)) return 'an exact fit';
  return `the ${instances.every(isSettled) ? 'proven best' : 'lowest possible'} ${errorName}`;
}

/** What a chart calls its line at the goal. */
export function goalLabel(instances: GroundTruth[]): string {
  if (hasThreshold(instances)) return 'Threshold';
  if (instances.every(isTolerance)) return 'Counts as exact';
  return instances.every(isSettled) ? 'Proven optimum' : 'Lowest possible';
}

export function provenUpToText(operations: number): string {
  return `proven up to ${plural(operations, 'operation')}`;
}

export function methodName(method: string): string {
  return METHOD_NAMES.get(method) ?? `the ${method} method`;
}
