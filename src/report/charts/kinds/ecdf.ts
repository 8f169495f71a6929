import { ascending, bisectRight, max } from 'd3-array';
import { isSettled } from '../../../analysis/summary/proof.js';
import { shareAxis } from '../axes.js';
import { sortedValues, timeGrid } from '../data/curves.js';
import { allTraces, goalName, type Study, scopeOf } from '../data/study.js';
import type { Clock, Trace } from '../data/trace.js';
import type { Figure } from '../figure.js';
import { type Line, lineChart } from '../line-chart.js';
import { linesOf, timeAxis } from './shared.js';
import { methodsRunOnAll } from './solver.js';

const POINTS_PER_DECADE = 32;

function shares(arrivals: ArrayLike<number>, times: number[]): Line['points'] {
  return times.map((x) => ({ x, y: bisectRight(arrivals, x) / arrivals.length }));
}

/** The share of instances that each method had settled. Where it gave up on some, its line ends there. */
function solverLines(methods: ReturnType<typeof methodsRunOnAll>, times: number[]): Line[] {
  return methods.map(({ runs, ...line }) => {
    const arrivals = runs.map(({ truth, expressions }) =>
      isSettled(truth) ? expressions : Number.POSITIVE_INFINITY,
    );
    const end = arrivals.every(Number.isFinite)
      ? Number.POSITIVE_INFINITY
      : (max(runs, ({ expressions }) => expressions) ?? 0);
    return {
      ...line,
      points: shares(
        arrivals.sort(ascending),
        times.filter((time) => time <= end),
      ),
    };
  });
}

function shareChart(
  study: Study,
  clock: Clock,
  goal: string,
  reachedAt: (trace: Trace) => number | null,
): Figure {
  const methods = clock === 'applications' ? methodsRunOnAll(study) : [];
  const solverEnd = max(methods, ({ runs }) => max(runs, ({ expressions }) => expressions));
  const times = timeGrid(allTraces(study), clock, POINTS_PER_DECADE, solverEnd);
  const searches = linesOf(study, ({ traces }) =>
    shares(
      sortedValues(traces, (trace) => reachedAt(trace) ?? Number.POSITIVE_INFINITY),
      times,
    ),
  );
  const solvers = solverLines(methods, times);
  const none = searches.every(({ points }) => points.at(-1)?.y === 0);
  const proof = solvers.length > 0 ? ` The solver's work includes its proof that no program is better.` : '';
  const drawing = lineChart(
    {
      title: `Runs that have reached ${goal}${solvers.length > 0 ? ', beside the exact solver' : ''}`,
      subtitle: `${scopeOf(study)}. ${none ? 'None reached it.' : 'Higher and further left is better.'}${proof}`,
    },
    timeAxis(clock, times),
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
