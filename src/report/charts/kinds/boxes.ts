import type { ChartDataset } from 'chart.js';
import { finiteQuantile } from '../../../analysis/stats/quantile.js';
import { formatCount } from '../../../format.js';
import { fittedAxis } from '../axes.js';
import { sortedValues } from '../data/curves.js';
import { successCount } from '../data/scores.js';
import { allTraces, goalName, type Study, scopeOf } from '../data/study.js';
import { finalError, type Trace } from '../data/trace.js';
import { capitalised, type Figure, type Heading } from '../figure.js';
import type { GuidedAxis } from '../line-chart.js';
import { rowChart } from '../row-chart.js';
import { pale } from '../style.js';
import { errorScale } from './error-scale.js';

const LEGEND = 'Median, quartiles and extremes.';

/** A box for each algorithm, over its runs that have a finite value. */
function boxChart(
  { series }: Study,
  heading: Heading,
  valueFor: (trace: Trace) => number,
  axisFor: (values: (number | null)[]) => GuidedAxis,
): Figure {
  const points = series.map(({ algorithm, traces }) => {
    const values = sortedValues(traces, valueFor).filter(Number.isFinite);
    const [min, q1, median, q3, max] = [0, 0.25, 0.5, 0.75, 1].map((share) => finiteQuantile(values, share));
    return {
      algorithm: algorithm.name,
      runs: traces.length,
      counted: values.length,
      min,
      q1,
      median,
      q3,
      max,
    };
  });
  const boxes = {
    type: 'boxplot',
    data: points.map(({ min, q1, median, q3, max }) =>
      median === null ? null : { min, q1, median, q3, max, whiskerMin: min, whiskerMax: max, mean: median },
    ),
    borderColor: series.map(({ colour }) => colour),
    backgroundColor: series.map(({ colour }) => pale(colour)),
    borderWidth: 2,
    maxBarThickness: 24,
    // The mean's dot marks the median, so that a box of no width can be seen.
    meanRadius: 3.5,
    meanBackgroundColor: series.map(({ colour }) => colour),
  } as ChartDataset<'boxplot'>;
  const drawing = rowChart(heading, axisFor(points.flatMap(({ min, median, max }) => [min, median, max])), {
    labels: series.map(({ label }) => label),
    notes: points.map(({ counted, runs }) => `${formatCount(counted)} of ${formatCount(runs)}`),
    datasets: [boxes],
  });
  return { ...drawing, points };
}

export function evaluationsChart(study: Study): Figure {
  const drawn =
    successCount(allTraces(study)) === 0
      ? 'None reached it.'
      : `Only successes are drawn, and counted on the right. ${LEGEND}`;
  return boxChart(
    study,
    {
      title: `Evaluations to reach ${goalName(study)}`,
      subtitle: `${scopeOf(study)}. ${drawn}`,
    },
    (trace) => trace.evaluationsToClosest ?? Number.NaN,
    (values) => ({ axis: fittedAxis('Evaluations', values) }),
  );
}

export function finalErrorChart(study: Study): Figure {
  const errors = errorScale(study);
  return boxChart(
    study,
    {
      title: `The best ${study.presenter.errorName} at the end of a run`,
      subtitle: `${scopeOf(study)}. Those with a legal program are counted on the right. ${LEGEND}`,
    },
    (trace) => errors.of(trace, finalError(trace)),
    (values) => errors.axis(errors.name, values),
  );
}

export function hasTestError(study: Study): boolean {
  return allTraces(study).some(({ best }) => best?.testError !== undefined);
}

export function testErrorChart(study: Study): Figure {
  const name = `test ${study.presenter.errorName}`;
  return boxChart(
    study,
    {
      title: `The ${name} of each run's best program`,
      subtitle: `${scopeOf(study)}, on cases that the search never saw. Those with a finite ${name} are counted on the right. ${LEGEND}`,
    },
    ({ best }) => best?.testError ?? Number.NaN,
    (values) => ({ axis: fittedAxis(capitalised(name), values) }),
  );
}
