import type { Thrown } from '../engine/task.js';
import type { Density } from '../exact/space.js';
import type { Run } from '../experiment/records.js';
import type { SolverCost } from '../problems/problem.js';
import type { Interval, OpenInterval } from './stats/intervals.js';

/** How an algorithm did, on all instances or on one. What cannot be known is null. */
export interface AlgorithmSummary {
  name: string;
  runs: number;
  /** The share of runs that reached the lowest possible error or the threshold, with its 95% Wilson interval. */
  closestRate: number | null;
  closestInterval: Interval | null;
  /** A 95% interval that covers the choice of instances too. */
  closestIntervalOverInstances: Interval | null;
  /** The share of runs that reached the proven length too. */
  optimalRate: number | null;
  optimalInterval: Interval | null;
  optimalIntervalOverInstances: Interval | null;
  /** The share of runs that succeeded and have no test error, on the instances where success means no error. */
  generalisationRate: number | null;
  generalisationInterval: Interval | null;
  generalisationIntervalOverInstances: Interval | null;
  /** Evaluations spent until the lowest error, failed runs' whole spend included, per success. */
  ert: number | null;
  /** Its 95% bootstrap interval. A null end is unbounded. */
  ertInterval: OpenInterval | null;
  /** ERT in operator applications, look-ups included. Null also for runs stored without that count. */
  applications: number | null;
  /** The mean final error above the lowest possible, over the runs that found a legal program. */
  errorGap: number | null;
  /** The mean operations above the proven length, over the runs that reached the lowest error. */
  lengthGap: number | null;
  /** The mean share of the proven front's points that a run's front matches. */
  frontRate: number | null;
  /** The mean error of a run's front above the proven one, as a share of the proven front's highest. */
  frontGap: number | null;
  bestError: number | null;
  medianError: number | null;
  /** Of the runs' best programs, on the instances that have a test set. */
  medianTestError: number | null;
  medianTestR2: number | null;
  /** Its mean rank among the algorithms, over several instances on which success is not defined. */
  meanRank: number | null;
  /** Under `countRevisits`, the share of all scores that gave its run no new program, and no new behaviour. */
  repeatedPrograms: number | null;
  repeatedBehaviours: number | null;
  /** Runs that found no legal program. */
  runsWithoutAnswer: number;
  /** The programs in which a primitive threw, over all its runs, and the first such error. */
  thrown: Thrown | null;
  /** The mean per run. */
  evaluations: number | null;
  timing: {
    /** The mean per run. */
    ms: number | null;
    /** ERT in milliseconds. */
    ertMs: number | null;
  };
}

/** `wilcoxon` and `sign-flip` take the instance as their unit. The others take the run. */
export type TestName = 'wilcoxon' | 'sign-flip' | 'stratified' | 'mann-whitney' | 'fisher';

/** One test of two algorithms, and its verdict. */
export interface Judgement {
  test: TestName;
  /** Two-sided. */
  p: number;
  /** By Holm's method. */
  pAdjusted: number;
  /** How many instances the test covers. */
  instances: number;
  /** What the test says of `a`. With `too-few`, no outcome of so few instances and runs could be clear. */
  verdict: 'better' | 'worse' | 'unclear' | 'too-few';
}

/** The test of two rates, each the mean over the instances. */
export interface RateJudgement extends Judgement {
  aRate: number;
  bRate: number;
}

/** Its own test and verdict are those of `measure`, on all instances that both have run on. */
export interface Comparison extends Judgement {
  a: string;
  b: string;
  /** `finalError` where no optimum is proven and no run of the two succeeded. */
  measure: 'evaluationsToClosest' | 'finalError';
  /** The chance that a run of `a` beats a run of `b` on the same instance, a tie counting half. */
  a12: number;
  /** The tests of the two kinds of rate, where those are defined. */
  success: RateJudgement | null;
  generalisation: RateJudgement | null;
  /** The test of the best programs' errors on the test set, where there is one. */
  testError: (Judgement & { a12: number }) | null;
  sentence: string;
}

/** The algorithm with the best figure among some, and how far the tests back its lead over each other one. */
export interface Lead {
  name: string;
  /** The figure that ranks them. */
  by: 'generalisationRate' | 'ert' | 'meanRank' | 'medianTestError' | 'medianError';
  clearlyBeats: string[];
  /** Tested against it, with no clear win for it. */
  notSeparated: string[];
  /** Never tested against it, since a baseline chose the pairs. */
  untested: string[];
}

/** One method of the exact solver: its mean cost on the instances that it ran on. */
export interface SolverSummary extends SolverCost {
  instances: number;
}

/** The leading algorithm's ERT and a method's mean cost, on the instances whose optimum that method proved. */
export interface SolverRace {
  solver: SolverSummary;
  leader: {
    /** The instances on which none of its runs succeeded. An ERT over all instances hides them. */
    unsolved: number;
    /** Null with no success, and for runs stored without that count. */
    applications: number | null;
    timing: { ertMs: number | null };
  };
}

/** The instances on which the exact solver's proof stops short, and its mean cost there. */
export interface BoundedProof extends SolverSummary {
  /** The operations up to which it holds on all of them. */
  upTo: number;
  /** The programs that it covers, if the search can make others. */
  among: string | null;
}

interface InstanceSummary {
  id: string;
  label: string;
  solver: SolverCost | null;
  /** The operations at which the solver's proof stops short, or null where it does not. */
  provenUpTo: number | null;
  /** The error that counts as success, where that is a module's threshold and no optimum. */
  threshold: number | null;
  /** Present where the length's figures rest on a length that a module declares, and nothing proves. */
  declaredLength?: number;
  /** Present where its solutions were counted. */
  density?: Density;
  /** Those that have run on it. */
  algorithms: AlgorithmSummary[];
  comparisons: Comparison[];
}

/** The run with the lowest error, then the fewest operations, then the fewest evaluations to find it. */
export interface Winner extends Pick<Run, 'id' | 'algorithm' | 'seed' | 'instance' | 'best'> {
  error: number;
}

/** All the statistics of an experiment. Only what stands under a `timing` depends on the clock. */
export interface Summary {
  name: string;
  runs: number;
  /** Whether the budget has a limit in seconds, so that the runs themselves depend on the clock. */
  isTimed: boolean;
  /** The BFS reference, or the fast method on instances beyond its reach. */
  solver: SolverSummary | null;
  solvers: SolverSummary[];
  boundedProof: BoundedProof | null;
  algorithms: AlgorithmSummary[];
  /** Each algorithm against the baseline, or every pair without one. */
  comparisons: Comparison[];
  /** Null where no algorithm has a figure to be ranked by. */
  lead: Lead | null;
  /** The lead among the variants of each swept algorithm. */
  sweeps: (Lead & { sweep: string })[];
  /** One for each method of the exact solver that proved an optimum. */
  races: SolverRace[];
  /** Null where the exact solver has the best answers already. */
  winner: Winner | null;
  /** What a reader must know: missing runs, and whatever was left out. */
  notes: string[];
  instances: InstanceSummary[];
}

export function isClear({ verdict }: Judgement): boolean {
  return verdict === 'better' || verdict === 'worse';
}

export function testsOf(comparison: Comparison): Judgement[] {
  const { success, generalisation, testError } = comparison;
  return [comparison, success, generalisation, testError].filter((test) => test !== null);
}

/** The algorithm that some of these tests clearly favour, if none clearly favours the other. */
export function winnerOf(comparison: Comparison, tests = testsOf(comparison)): string | undefined {
  const verdicts = new Set(tests.filter(isClear).map(({ verdict }) => verdict));
  if (verdicts.size !== 1) return undefined;
  return verdicts.has('better') ? comparison.a : comparison.b;
}
