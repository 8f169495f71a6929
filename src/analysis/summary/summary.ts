import type { Instance, SolverCost } from '../../problems/problem.js';

/** How an algorithm did, on all instances or on one. What cannot be known is null. */
export interface AlgorithmSummary {
  name: string;
  runs: number;
  /** The share of runs that reached the lowest possible error, with its 95% Wilson interval. */
  closestRate: number | null;
  closestInterval: [low: number, high: number] | null;
  /** The share of runs that reached the proven length too. */
  optimalRate: number | null;
  optimalInterval: [low: number, high: number] | null;
  /** Evaluations spent until the lowest error, failed runs' whole spend included, per success. */
  ert: number | null;
  /** Its 95% bootstrap interval. A null end is unbounded. */
  ertInterval: [low: number | null, high: number | null] | null;
  /** The mean final error above the lowest possible, over the runs that found a legal program. */
  errorGap: number | null;
  /** The mean operations above the proven length, over the runs that reached the lowest error. */
  lengthGap: number | null;
  bestError: number | null;
  medianError: number | null;
  /** Runs that found no legal program. */
  runsWithoutAnswer: number;
  /** The mean per run. */
  evaluations: number | null;
  /** ERT over the exact solver's mean expressions, on the instances that it solved. */
  solverRatio: number | null;
  timing: {
    /** The mean per run. */
    ms: number | null;
    /** ERT in milliseconds. */
    ertMs: number | null;
    /** `ertMs` over the exact solver's mean time. */
    solverRatio: number | null;
  };
}

interface TestResult {
  test: 'wilcoxon' | 'mann-whitney' | 'fisher';
  /** Two-sided. */
  p: number;
  /** By Holm's method. */
  pAdjusted: number;
}

export interface Comparison extends TestResult {
  a: string;
  b: string;
  /** `finalError` where no optimum is proven and no run of the two succeeded. */
  measure: 'evaluationsToClosest' | 'finalError';
  /** How many instances both have run on. */
  instances: number;
  /** The chance that a run of `a` beats a run of `b` on the same instance, a tie counting half. */
  a12: number;
  /** Fisher's exact test of the two success rates, within one instance where success is defined. */
  closestRates: TestResult | null;
  /** What the test says of `a`. With `too-few`, no outcome of so few instances or runs could be clear. */
  verdict: 'better' | 'worse' | 'unclear' | 'too-few';
  sentence: string;
}

interface InstanceSummary {
  id: string;
  label: string;
  solver: SolverCost | null;
  /** Those that have run on it. */
  algorithms: AlgorithmSummary[];
  comparisons: Comparison[];
}

/** The run with the lowest error, then the fewest operations, then the fewest evaluations to find it. */
export interface Winner {
  id: string;
  algorithm: string;
  seed: string;
  instance: Instance;
  best: unknown;
  error: number;
}

/** All the statistics of an experiment. Only what stands under a `timing` depends on the clock. */
export interface Summary {
  name: string;
  runs: number;
  /** The exact solver's mean cost per instance that it solved. */
  solver: (SolverCost & { instances: number }) | null;
  algorithms: AlgorithmSummary[];
  /** Each algorithm against the baseline, or every pair without one. */
  comparisons: Comparison[];
  /** Null where the exact solver has the best answers already. */
  winner: Winner | null;
  /** What a reader must know: missing runs, and whatever was left out. */
  notes: string[];
  instances: InstanceSummary[];
}
