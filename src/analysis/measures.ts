import { max, mean, min, sum } from 'd3-array';
import type { Cell } from './outcomes.js';
import { isExactGoal } from './proof.js';
import { a12, lowestMannWhitneyP, mannWhitney, type Stratum, wilcoxon } from './stats/rank-tests.js';
import { fisher, lowestPairedP, type Significance, signFlip } from './stats/significance.js';
import type { TestName } from './summary.js';

/** A failure costs this many times the longest run, so that it ranks after every success. */
const FAILURE_PENALTY = 2;
/** Subtracted from a success's evaluations, it puts them below every error and keeps them exact. */
const BELOW_ANY_ERROR = Number.MAX_SAFE_INTEGER;
const DIGITS = 12;

/** A run with no value ranks last. */
export function ranked(values: (number | null | undefined)[]): number[] {
  return values.map((value) => value ?? Infinity).sort((a, b) => a - b || 0);
}

/**
 * An error without the noise of rounding, which differs between two ways to write one formula and would
 * else decide a test. An R² of 1 leaves nothing but that noise.
 */
export function denoised(error: number | null = null, r2?: number | null): number | null {
  if (r2 === 1) return 0;
  return error === null || Number.isInteger(error) ? error : Number(error.toPrecision(DIGITS));
}

export type Costs = ReturnType<typeof costsOf>;

/** One algorithm's runs on one instance, as the tests see them. */
export function costsOf({ truth, runs, isTested }: Cell) {
  const isProven = truth.goal.length !== null;
  const reached = ranked(runs.flatMap(({ evaluationsToClosest }) => evaluationsToClosest ?? []));
  const costs = runs.map(({ evaluationsToClosest, error, r2 }) => {
    if (evaluationsToClosest !== null) return evaluationsToClosest - BELOW_ANY_ERROR;
    return isProven ? null : denoised(error, r2);
  });
  return {
    instance: truth.instance.id,
    /** Whether final errors play no part: the optimum is proven, or every run reached the goal. */
    isByCost: isProven || reached.length === runs.length,
    hasGoal: truth.goal.error !== null,
    /** Successes by their evaluations, then failures, by final error where the optimum is unproven. */
    sorted: ranked(costs),
    /** Lowest first, and a run with no finite one last. */
    testErrors: isTested ? ranked(runs.map(({ test }) => denoised(test?.error, test?.r2))) : undefined,
    successes: reached.length,
    /** Null where that has no meaning. */
    generalising: isTested && isExactGoal(truth) ? sum(runs, (run) => Number(run.generalises)) : null,
    /** Over the successes. */
    sumOfLogs: sum(reached, Math.log),
    longestRun: max(runs, ({ spent }) => spent) ?? 1,
    slowestSuccess: reached.at(-1) ?? 0,
    shortestFailure: min(runs, ({ spent, successes }) => (successes ? null : spent)) ?? Infinity,
  };
}

function meanLogCost({ sorted, successes, sumOfLogs }: Costs, ofFailure: number): number {
  return sumOfLogs / sorted.length + ((sorted.length - successes) / sorted.length) * ofFailure;
}

/** How much lower `a`'s mean log cost is. A failure costs both the same, however early either gave up. */
function logCostAdvantage(a: Costs, b: Costs): number {
  const ofFailure = Math.log(FAILURE_PENALTY * Math.max(a.longestRun, b.longestRun));
  return meanLogCost(b, ofFailure) - meanLogCost(a, ofFailure);
}

export const SIGNIFICANCE = 0.05;
/** Differences are rounded to this many parts in one, so that equal ones tie whatever their arithmetic. */
const PRECISION = 1e10;

/** Two algorithms' runs on one instance. */
export interface Match {
  a: Costs;
  b: Costs;
}

type NamedTest = Significance & { test: TestName };

/** One thing that two algorithms are compared on. Lower values are better. */
export interface Measure {
  /** Their values on each instance where it is defined. */
  strata: Stratum[];
  /** The test whose unit is the instance. */
  across(): NamedTest;
  /** The test for a single instance, if not Mann-Whitney's. */
  within?(): NamedTest;
}

/** One test, before the correction that depends on the others. */
interface TestResult extends NamedTest {
  instances: number;
  /** What the clearest outcome of so many instances or runs would give. */
  lowestP: number;
}

export function meanA12({ strata }: Measure): number {
  return mean(strata, ({ a, b }) => a12(a, b)) as number;
}

function signedRanks(advantages: number[]): NamedTest {
  return { test: 'wilcoxon', ...wilcoxon(advantages.map((advantage) => Math.round(advantage * PRECISION))) };
}

/** An error may be zero, negative or on any scale, so an instance gives its A12 in place of a mean. */
function byRanks(strata: Stratum[]): Measure {
  return { strata, across: () => signedRanks(strata.map(({ a, b }) => a12(a, b) - 0.5)) };
}

/** Whether failed runs are told apart by their final errors. */
export function ranksFailures(matches: Match[]): boolean {
  return matches.some(({ a, b }) => !a.isByCost || !b.isByCost);
}

export function costMeasure(matches: Match[]): Measure {
  const strata = matches.map(({ a, b }) => ({ a: a.sorted, b: b.sorted }));
  if (ranksFailures(matches)) return byRanks(strata);
  return { strata, across: () => signedRanks(matches.map(({ a, b }) => logCostAdvantage(a, b))) };
}

export function testErrorMeasure(matches: Match[]): Measure | undefined {
  const strata = matches.flatMap(({ a: { testErrors: a }, b: { testErrors: b } }) =>
    a && b ? { a, b } : [],
  );
  return strata.length > 0 ? byRanks(strata) : undefined;
}

/** Two algorithms' shares of runs that reached some goal. */
export interface RateMeasure extends Measure {
  aRate: number;
  bRate: number;
}

/** It takes the instances on which both have this count. */
export function rateMeasure(all: Match[], count: 'successes' | 'generalising'): RateMeasure | undefined {
  const matches = all.filter(({ a, b }) => [a, b].every((one) => one.hasGoal && one[count] !== null));
  if (matches.length === 0) return undefined;
  const reached = (costs: Costs): number => costs[count] as number;
  const rate = (costs: Costs): number => reached(costs) / costs.sorted.length;
  const failures = (costs: Costs): number[] => costs.sorted.map((_, run) => Number(run >= reached(costs)));
  const repeats = max(matches, ({ a, b }) => Math.max(a.sorted.length, b.sorted.length)) as number;
  // Differences in rate, counted in runs. Where the repeats differ they are rounded, to either side alike.
  const leads = matches
    .map(({ a, b }) => (rate(a) - rate(b)) * repeats)
    .map((lead) => Math.sign(lead) * Math.round(Math.abs(lead)));
  const [{ a, b }] = matches;
  return {
    aRate: mean(matches, (match) => rate(match.a)) as number,
    bRate: mean(matches, (match) => rate(match.b)) as number,
    strata: matches.map((match) => ({ a: failures(match.a), b: failures(match.b) })),
    across: () => ({ test: 'sign-flip', ...signFlip(leads) }),
    within: () => ({
      test: 'fisher',
      p: fisher(reached(a), a.sorted.length, reached(b), b.sorted.length),
      direction: Math.sign(rate(a) - rate(b)),
    }),
  };
}

/** Whether the runs on some instance differ at all. If not, no test of them could err, whichever made which. */
export function varies({ strata }: Measure): boolean {
  return strata.some(({ a, b }) => a[0] !== b[b.length - 1] || b[0] !== a[a.length - 1]);
}

/**
 * The instance is the unit wherever there are enough for a clear outcome in a family of this size. With
 * fewer, the run is, and the test speaks of those instances only. Which side is ahead plays no part in that.
 */
export function testOn({ strata, across, within }: Measure, familySize: number): TestResult {
  const instances = strata.length;
  if (lowestPairedP(instances) * familySize < SIGNIFICANCE) {
    return { ...across(), instances, lowestP: lowestPairedP(instances) };
  }
  const lowestP = lowestMannWhitneyP(strata);
  if (instances === 1 && within) return { ...within(), instances, lowestP };
  return {
    test: instances === 1 ? 'mann-whitney' : 'stratified',
    ...mannWhitney(strata),
    instances,
    lowestP,
  };
}
