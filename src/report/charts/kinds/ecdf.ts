import { ascending, bisectRight, max } from 'd3-array';
import { isSettled } from '../../../analysis/summary/proof.js';
import { logGrid } from '../../log-grid.js';
import { shareAxis } from '../axes.js';
import { sortedValues, timeGrid } from '../data/curves.js';
import { allTraces, goalName, type Study, scopeOf } from '../data/study.js';
import type { Clock, Trace } from '../data/trace.js';
import type { Figure } from '../figure.js';
import { type Line, lineChart } from '../line-chart.js';
import { linesOf, timeAxis } from './shared.js';
import { methodsRunOnAll, solverCostNote } from './solver.js';

const POINTS_PER_DECADE = 32;

function shares(arrivals: ArrayLike<number>, times: number[]): Line['points'] {
  return times.map((x) => ({ x, y: bisectRight(arrivals, x) / arrivals.length }));
}

/** The share of instances that each method had settled. Where it gave up on some, its line ends there. */
function solverLines(study: Study): Line[] {
  const methods = methodsRunOnAll(study);
  const costliest = ({ runs }: (typeof methods)[number]): number =>
    max(runs, ({ expressions }) => expressions) ?? 1;
  // The lines go on a little past their last rise, which would otherwise be taken for the border.
  const times = logGrid(Math.ceil(1.5 * (max(methods, costliest) ?? 1)), POINTS_PER_DECADE);
  return methods.map((method) => {
    const arrivals = method.runs.map(({ truth, expressions }) =>
      isSettled(truth) ? expressions : Number.POSITIVE_INFINITY,
    );
    const known = arrivals.every(Number.isFinite) ? times : times.filter((time) => time <= costliest(method));
    return { ...method, points: shares(arrivals.sort(ascending), known) };
  });
}

function shareChart(
  study: Study,
  clock: Clock,
  goal: string,
  reachedAt: (trace: Trace) => number | null,
): Figure {
  const arrivalOf = (trace: Trace): number => reachedAt(trace) ?? Number.POSITIVE_INFINITY;
  const times = timeGrid(allTraces(study), clock, POINTS_PER_DECADE);
  const searches = linesOf(study, ({ traces }) => shares(sortedValues(traces, arrivalOf), times));
  const solvers = clock === 'applications' ? solverLines(study) : [];
  const none = searches.every(({ points }) => points.at(-1)?.y === 0);
  const proof = clock === 'applications' ? solverCostNote(study) : '';
  const drawing = lineChart(
    {
      title: `Runs that have reached ${goal}${solvers.length > 0 ? ', beside the exact solver' : ''}`,
      subtitle: `${scopeOf(study)}. ${none ? 'None reached it.' : 'Higher and further left is better.'}${proof}`,
    },
    timeAxis(clock, [...times, ...solvers.map(({ points }) => points.at(-1)?.x ?? 1)]),
    [{ axis: shareAxis('Share of runs'), lines: [...searches, ...solvers] }],
  );
  const named = [...searches.map((line) => ({ ...line, label: line.algorithm.name })), ...solvers];
  const points = named.flatMap(({ label, points }) =>
    points.map(({ x, y }) => ({ algorithm: label, [clock]: x, share: y })),
  );
  return { ...drawing, points };
}

export function ecdfChart(study: Study, clock: Clock): Figure {
  return shareChart(study, clock, goalName(study), (trace) => trace[`${clock}ToClosest`]);
}

export function optimalEcdfChart(study: Study): Figure {
  return shareChart(
    study,
    'evaluations',
    'the optimum by a shortest program',
    (trace) => trace.evaluationsToOptimal,
  );
}
