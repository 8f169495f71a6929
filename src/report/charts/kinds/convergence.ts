import { quartileCurve, timeGrid } from '../data/curves.js';
import { allTraces, type Study, scopeOf } from '../data/study.js';
import { type Clock, errorAt } from '../data/trace.js';
import type { Figure } from '../figure.js';
import { lineChart } from '../line-chart.js';
import { errorScale } from './error-scale.js';
import { heightsOf, linesOf, medianPhrase, quartilePoints, solverGuides, timeAxis } from './shared.js';

const POINTS_PER_DECADE = 16;

export function convergenceChart(study: Study, clock: Clock): Figure {
  const errors = errorScale(study, study.presenter.references);
  const times = timeGrid(allTraces(study), clock, POINTS_PER_DECADE);
  const lines = linesOf(study, ({ traces }) =>
    quartileCurve(traces, times, (trace, time) => errors.of(trace, errorAt(trace, clock, time))),
  );
  const lowerQuartiles = lines.flatMap(({ points }) => points.map(({ low = null }) => low));
  const drawing = lineChart(
    {
      title: `Convergence: the best ${study.presenter.errorName} found so far`,
      subtitle: `${medianPhrase(study)} of ${scopeOf(study)}. Lower and further left is better.`,
    },
    timeAxis(clock, times, clock === 'evaluations' ? solverGuides(study) : []),
    [{ ...errors.axis(errors.name, [...heightsOf(lines), ...lowerQuartiles]), lines }],
  );
  return { ...drawing, points: quartilePoints(lines, clock) };
}
