import { max, sum } from 'd3-array';
import type { Cell } from './outcomes.js';

/** A failure costs this many times the longest run, so that it ranks after every success. */
const FAILURE_PENALTY = 2;
/** Subtracted from a success's evaluations, it puts them below every error and keeps them exact. */
const BELOW_ANY_ERROR = Number.MAX_SAFE_INTEGER;

/** One algorithm's runs on one instance, as the tests see them. */
export interface Costs {
  /** Whether final errors play no part: the optimum is proven, or every run reached the goal. */
  isByCost: boolean;
  hasGoal: boolean;
  /** Successes by their evaluations, then failures, by final error where the optimum is unproven. */
  sorted: number[];
  successes: number;
  /** Over the successes. */
  sumOfLogs: number;
  longestRun: number;
}

export function costsOf({ truth: { goal, solver }, runs }: Cell): Costs {
  const isProven = solver !== null || goal.length !== null;
  const reached = runs
    .flatMap(({ evaluationsToClosest }) => evaluationsToClosest ?? [])
    .sort((a, b) => a - b);
  const sorted = runs.map(({ evaluationsToClosest, error }) => {
    if (evaluationsToClosest !== null) return evaluationsToClosest - BELOW_ANY_ERROR;
    return isProven || error === null ? Number.POSITIVE_INFINITY : error;
  });
  return {
    isByCost: isProven || reached.length === runs.length,
    hasGoal: goal.error !== null,
    sorted: sorted.sort((a, b) => a - b || 0),
    successes: reached.length,
    sumOfLogs: sum(reached, Math.log),
    longestRun: max(runs, ({ spent }) => spent) ?? 1,
  };
}

function meanLogCost({ sorted, successes, sumOfLogs }: Costs, ofFailure: number): number {
  return sumOfLogs / sorted.length + ((sorted.length - successes) / sorted.length) * ofFailure;
}

/** How much lower `a`'s mean log cost is. A failure costs both the same, however early either gave up. */
export function logCostAdvantage(a: Costs, b: Costs): number {
  const ofFailure = Math.log(FAILURE_PENALTY * Math.max(a.longestRun, b.longestRun));
  return meanLogCost(b, ofFailure) - meanLogCost(a, ofFailure);
}
