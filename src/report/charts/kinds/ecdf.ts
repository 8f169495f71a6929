import { bisectRight } from 'd3-array';
import { shareAxis } from '../axes.js';
import { sortedValues, timeGrid } from '../data/curves.js';
import { allTraces, goalName, type Study, scopeOf } from '../data/study.js';
import type { Clock, Trace } from '../data/trace.js';
import type { Figure } from '../figure.js';
import { lineChart } from '../line-chart.js';
import { linesOf, solverGuides, timeAxis } from './shared.js';

const POINTS_PER_DECADE = 32;

function shareChart(
  study: Study,
  clock: Clock,
  goal: string,
  reachedAt: (trace: Trace) => number | null,
): Figure {
  const times = timeGrid(allTraces(study), clock, POINTS_PER_DECADE);
  const lines = linesOf(study, ({ traces }) => {
    const arrivals = sortedValues(traces, (trace) => reachedAt(trace) ?? Number.POSITIVE_INFINITY);
    return times.map((x) => ({ x, y: bisectRight(arrivals, x) / traces.length }));
  });
  const none = lines.every(({ points }) => points.at(-1)?.y === 0);
  const drawing = lineChart(
    {
      title: `Runs that have reached ${goal}`,
      subtitle: `${scopeOf(study)}. ${none ? 'None reached it.' : 'Higher and further left is better.'}`,
    },
    timeAxis(clock, times, clock === 'evaluations' ? solverGuides(study) : []),
    [{ axis: shareAxis('Share of runs'), lines }],
  );
  const points = lines.flatMap(({ algorithm, points }) =>
    points.map(({ x, y }) => ({ algorithm: algorithm.name, [clock]: x, share: y })),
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
