import { count, mean, min } from 'd3-array';
import { ertInterval, ertOf } from '../stats/ert.js';
import { finiteQuantile } from '../stats/quantile.js';
import { wilsonInterval } from '../stats/wilson.js';
import type { Cell, Outcome } from './outcomes.js';
import type { AlgorithmSummary } from './summary.js';

function runsOf(cells: Cell[]): Outcome[] {
  return cells.length === 1 ? cells[0].runs : cells.flatMap(({ runs }) => runs);
}

function rateOf(cells: Cell[], reachedAt: 'evaluationsToClosest' | 'evaluationsToOptimal') {
  const runs = runsOf(cells);
  if (runs.length === 0) return { rate: null, interval: null };
  const reached = count(runs, (run) => run[reachedAt]);
  return { rate: reached / runs.length, interval: wilsonInterval(reached, runs.length) };
}

/** A run's time is shared evenly among its evaluations. */
function ertInMs(cells: Cell[]): number | null {
  return ertOf(
    runsOf(cells).map(({ spent, successes, ms, evaluations }) => ({
      spent: spent === evaluations ? ms : (ms * spent) / evaluations,
      successes,
    })),
  );
}

function meanOver(
  cells: Cell[],
  valueFor: (run: Outcome, cell: Cell) => number | null | undefined,
): number | null {
  return mean(cells.flatMap((cell) => cell.runs.map((run) => valueFor(run, cell)))) ?? null;
}

function above(value: number | null, lowest: number | null): number | null {
  return value === null || lowest === null ? null : Math.max(value - lowest, 0);
}

function ratio(value: number | null, unit: number | null): number | null {
  return value === null || !unit ? null : value / unit;
}

/** How an algorithm did in these cells. A rate covers the instances on which it is defined. */
export function performanceOf(name: string, cells: Cell[]): AlgorithmSummary {
  const runs = runsOf(cells);
  const withGoal = cells.filter(({ truth }) => truth.goal.error !== null);
  const withLength = cells.filter(({ truth }) => truth.goal.length !== null);
  const solved = withGoal.filter(({ truth }) => truth.solver !== null);
  const closest = rateOf(withGoal, 'evaluationsToClosest');
  const optimal = rateOf(withLength, 'evaluationsToOptimal');
  const errors = runs.map(({ error }) => error ?? Number.POSITIVE_INFINITY).sort((a, b) => a - b || 0);
  return {
    name,
    runs: runs.length,
    closestRate: closest.rate,
    closestInterval: closest.interval,
    optimalRate: optimal.rate,
    optimalInterval: optimal.interval,
    ert: ertOf(runsOf(withGoal)),
    ertInterval: ertInterval(withGoal.map((cell) => cell.runs)),
    errorGap: meanOver(withGoal, ({ error }, { truth }) => above(error, truth.goal.error)),
    lengthGap: meanOver(withLength, (run, { truth }) =>
      run.successes ? above(run.length, truth.goal.length) : null,
    ),
    bestError: min(runs, ({ error }) => error) ?? null,
    medianError: finiteQuantile(errors, 0.5),
    runsWithoutAnswer: runs.length - count(runs, ({ error }) => error),
    evaluations: mean(runs, ({ evaluations }) => evaluations) ?? null,
    solverRatio: ratio(
      ertOf(runsOf(solved)),
      meanOver(solved, (_, { truth }) => truth.solver?.expressions),
    ),
    timing: {
      ms: mean(runs, ({ ms }) => ms) ?? null,
      ertMs: ertInMs(withGoal),
      solverRatio: ratio(
        ertInMs(solved),
        meanOver(solved, (_, { truth }) => truth.solver?.timing.ms),
      ),
    },
  };
}
