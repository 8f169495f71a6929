import { ascending, count, groups, mean, min, sum } from 'd3-array';
import type { InstanceRecord } from '../experiment/records.js';
import type { SolverCost } from '../problems/problem.js';
import { ranked } from './measures.js';
import type { Cell, Outcome } from './outcomes.js';
import { isBounded, isExactGoal, isSettled } from './proof.js';
import { ertInterval, ertOf, finiteQuantile, rateInterval, wilsonInterval } from './stats/intervals.js';
import type { AlgorithmSummary, BoundedProof, SolverRace, SolverSummary, Summary } from './summary.js';

export function runsOf(cells: Cell[]): Outcome[] {
  return cells.length === 1 ? cells[0].runs : cells.flatMap(({ runs }) => runs);
}

/** The share of these cells' runs that reached a goal. All is null without any. */
export function rateOf(cells: Cell[], hasReached: (run: Outcome) => boolean) {
  const reached = cells.map(({ runs }) => runs.map(hasReached));
  const all = reached.flat();
  if (all.length === 0) return { rate: null, interval: null, overInstances: null };
  const successes = sum(all, Number);
  return {
    rate: successes / all.length,
    interval: wilsonInterval(successes, all.length),
    overInstances: rateInterval(reached),
  };
}

/** A run's time is shared evenly among its evaluations. */
export function ertInMs(runs: Outcome[]): number | null {
  if (runs.some(({ ms }) => ms === null)) return null;
  return ertOf(
    runs.map(({ spent, successes, ms, evaluations }) => ({
      spent: spent === evaluations ? Number(ms) : (Number(ms) * spent) / evaluations,
      successes,
    })),
  );
}

function ertInApplications(runs: Outcome[]): number | null {
  if (runs.some(({ applicationsSpent }) => applicationsSpent === null)) return null;
  return ertOf(
    runs.map(({ applicationsSpent, successes }) => ({ spent: applicationsSpent as number, successes })),
  );
}

/** A run with no value counts as the worst, and the median is null where it falls among those. */
function median(values: (number | null | undefined)[]): number | null {
  return finiteQuantile(ranked(values), 0.5);
}

function negated(value: number | null | undefined): number | null {
  return value === null || value === undefined ? null : 0 - value;
}

/** The mean by which a figure of these runs lies above its goal, over the runs that have one. */
function meanGap(cells: Cell[], figure: 'error' | 'length'): number | null {
  const gaps = cells.flatMap(({ truth: { goal }, runs }) =>
    runs.map((run) => {
      // A length counts only at the goal's error.
      const value = figure === 'length' && run.successes === 0 ? null : run[figure];
      return value === null ? null : Math.max(value - (goal[figure] as number), 0);
    }),
  );
  return mean(gaps) ?? null;
}

/** The runs' median errors. The test figures cover the instances that have a test set. */
export function mediansOf(cells: Cell[]) {
  const tests = runsOf(cells.filter(({ isTested }) => isTested)).map(({ test }) => test);
  return {
    medianError: median(runsOf(cells).map(({ error }) => error)),
    medianTestError: median(tests.map((test) => test?.error)),
    medianTestR2: negated(median(tests.map((test) => negated(test?.r2)))),
  };
}

export function canGeneralise({ truth, isTested }: Cell): boolean {
  return isTested && isExactGoal(truth);
}

function repeatedShare(runs: Outcome[], kind: 'programs' | 'behaviours'): number | null {
  if (!runs.some(({ distinct }) => distinct) || runs.some(({ distinct }) => distinct?.[kind] === null))
    return null;
  return 1 - sum(runs, ({ distinct }) => distinct?.[kind]) / sum(runs, ({ distinct }) => distinct?.scored);
}

/** How an algorithm did in these cells. A rate covers the instances on which it is defined. */
export function performanceOf(name: string, cells: Cell[]): AlgorithmSummary {
  const runs = runsOf(cells);
  const withGoal = cells.filter(({ truth }) => truth.goal.error !== null);
  const hasLengths = !runs.some(({ lacksLength }) => lacksLength);
  const withLength = cells.filter(({ truth }) => hasLengths && truth.goal.length !== null);
  const thrown = runs.flatMap((run) => run.thrown ?? []);
  const closest = rateOf(withGoal, (run) => run.successes > 0);
  const optimal = rateOf(withLength, (run) => run.evaluationsToOptimal !== null);
  const generalisation = rateOf(cells.filter(canGeneralise), (run) => run.generalises);
  return {
    name,
    runs: runs.length,
    closestRate: closest.rate,
    closestInterval: closest.interval,
    closestIntervalOverInstances: closest.overInstances,
    optimalRate: optimal.rate,
    optimalInterval: optimal.interval,
    optimalIntervalOverInstances: optimal.overInstances,
    generalisationRate: generalisation.rate,
    generalisationInterval: generalisation.interval,
    generalisationIntervalOverInstances: generalisation.overInstances,
    ert: ertOf(runsOf(withGoal)),
    ertInterval: ertInterval(withGoal.map((cell) => cell.runs)),
    applications: ertInApplications(runsOf(withGoal)),
    errorGap: meanGap(withGoal, 'error'),
    lengthGap: meanGap(withLength, 'length'),
    frontRate: mean(runs, ({ standing }) => standing?.matched) ?? null,
    frontGap: mean(runs, ({ standing }) => standing?.gap) ?? null,
    bestError: min(runs, ({ error }) => error) ?? null,
    ...mediansOf(cells),
    meanRank: null,
    repeatedPrograms: repeatedShare(runs, 'programs'),
    repeatedBehaviours: repeatedShare(runs, 'behaviours'),
    runsWithoutAnswer: runs.length - count(runs, ({ error }) => error),
    thrown: thrown.length > 0 ? { ...thrown[0], programs: sum(thrown, ({ programs }) => programs) } : null,
    evaluations: mean(runs, ({ evaluations }) => evaluations) ?? null,
    timing: { ms: mean(runs, ({ ms }) => ms) ?? null, ertMs: ertInMs(runsOf(withGoal)) },
  };
}

function meanCost(costs: SolverCost[]): SolverSummary {
  return {
    method: [...new Set(costs.map(({ method }) => method))].sort().join('+'),
    instances: costs.length,
    expressions: mean(costs, ({ expressions }) => expressions) as number,
    timing: { ms: mean(costs, ({ timing }) => timing.ms) as number },
  };
}

function byMethod<Item extends SolverCost>(costs: Item[]): Item[][] {
  return groups(costs, ({ method }) => method)
    .sort(([a], [b]) => ascending(a, b))
    .map(([, own]) => own);
}

function boundedProofOf(instances: InstanceRecord[]): BoundedProof | null {
  const bounded = instances.filter(isBounded);
  if (bounded.length === 0) return null;
  const kinds = new Set(bounded.flatMap(({ provenAmong }) => provenAmong ?? []));
  return {
    ...meanCost(bounded.flatMap(({ solvers }) => solvers.slice(0, 1))),
    upTo: min(bounded, ({ provenUpTo }) => provenUpTo) as number,
    among: [...kinds].join(', or ') || null,
  };
}

/** What the exact solver spent, and how far its proof goes. */
export function solversOf(instances: InstanceRecord[]): Pick<Summary, 'solver' | 'solvers' | 'boundedProof'> {
  const references = instances.flatMap(({ solvers }) => solvers.slice(0, 1));
  return {
    solver: references.length > 0 ? meanCost(references) : null,
    solvers: byMethod(instances.flatMap(({ solvers }) => solvers)).map(meanCost),
    boundedProof: boundedProofOf(instances),
  };
}

/** One algorithm against each method. A method out of its depth on some instances is spared those. */
export function racesOf(cells: Cell[]): SolverRace[] {
  const costs = cells
    .filter(({ truth }) => isSettled(truth))
    .flatMap((cell) => cell.truth.solvers.map((cost) => ({ ...cost, cell })));
  return byMethod(costs).map((own) => {
    const raced = own.map(({ cell }) => cell);
    return {
      solver: meanCost(own),
      leader: {
        unsolved: raced.filter(({ runs }) => runs.every(({ successes }) => successes === 0)).length,
        applications: ertInApplications(runsOf(raced)),
        timing: { ertMs: ertInMs(runsOf(raced)) },
      },
    };
  });
}
