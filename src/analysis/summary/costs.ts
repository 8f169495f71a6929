import { max, min, sum } from 'd3-array';
import type { Cell } from './outcomes.js';

/** A failure costs this many times the longest run, so that it ranks after every success. */
const FAILURE_PENALTY = 2;
/** Subtracted from a success's evaluations, it puts them below every error and keeps them exact. */
const BELOW_ANY_ERROR = Number.MAX_SAFE_INTEGER;
const DIGITS = 12;

/** One algorithm's runs on one instance, as the tests see them. */
export interface Costs {
  /** Whether final errors play no part: the optimum is proven, or every run reached the goal. */
  isByCost: boolean;
  hasGoal: boolean;
  /** Successes by their evaluations, then failures, by final error where the optimum is unproven. */
  sorted: number[];
  /** Lowest first, and a run with no finite one last. Undefined without a test set. */
  testErrors: number[] | undefined;
  successes: number;
  /** Over the successes. */
  sumOfLogs: number;
  longestRun: number;
  slowestSuccess: number;
  shortestFailure: number;
}

/** A run with no value ranks last. */
export function ranked(values: (number | null | undefined)[]): number[] {
  return values.map((value) => value ?? Number.POSITIVE_INFINITY).sort((a, b) => a - b || 0);
}

/**
 * An error without the noise of rounding, which differs between two ways to write one formula and would
 * else decide a test. An R² of 1 leaves nothing but that noise.
 */
export function denoised(error: number | null = null, r2?: number | null): number | null {
  if (r2 === 1) return 0;
  return error === null || Number.isInteger(error) ? error : Number(error.toPrecision(DIGITS));
}

export function costsOf({ truth: { goal }, runs }: Cell, hasTestSet: boolean): Costs {
  const isProven = goal.length !== null;
  const reached = ranked(runs.flatMap(({ evaluationsToClosest }) => evaluationsToClosest ?? []));
  const costs = runs.map(({ evaluationsToClosest, error, r2 }) => {
    if (evaluationsToClosest !== null) return evaluationsToClosest - BELOW_ANY_ERROR;
    return isProven ? null : denoised(error, r2);
  });
  return {
    isByCost: isProven || reached.length === runs.length,
    hasGoal: goal.error !== null,
    sorted: ranked(costs),
    testErrors: hasTestSet ? ranked(runs.map(({ test }) => denoised(test?.error, test?.r2))) : undefined,
    successes: reached.length,
    sumOfLogs: sum(reached, Math.log),
    longestRun: max(runs, ({ spent }) => spent) ?? 1,
    slowestSuccess: reached.at(-1) ?? 0,
    shortestFailure:
      min(runs, ({ spent, successes }) => (successes ? null : spent)) ?? Number.POSITIVE_INFINITY,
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
