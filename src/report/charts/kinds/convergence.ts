import { quartileCurve, timeGrid } from '../data/curves.js';
import { allTraces, type Study, scopeOf } from '../data/study.js';
import { type Clock, errorAt } from '../data/trace.js';
import type { Figure } from '../figure.js';
import { lineChart } from '../line-chart.js';
import { errorScale } from './error-scale.js';
import { heightsOf, linesOf, medianPhrase, quartilePoints, timeAxis } from './shared.js';
import { solverCostGuides, solverCostNote } from './solver.js';

const POINTS_PER_DECADE = 16;
const SPREAD = " A run's applications are spread evenly over its evaluations, before and after its success.";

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
      subtitle: `${medianPhrase(study)} of ${scopeOf(study)}. Lower and further left is better.${clock === 'applications' ? SPREAD + solverCostNote(study) : ''}`,
    },
    timeAxis(clock, times, clock === 'applications' ? solverCostGuides(study) : []),
    [{ ...errors.axis(errors.name, [...heightsOf(lines), ...lowerQuartiles]), lines }],
    study.mostBands,
  );
  return { ...drawing, points: quartilePoints(lines, clock) };
}
