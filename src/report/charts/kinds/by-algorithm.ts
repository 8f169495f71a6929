import { mean } from 'd3-array';
import { rateOf } from '../../../analysis/performance.js';
import { finiteQuantile } from '../../../analysis/stats/intervals.js';
import { capitalised, formatCount } from '../../../format.js';
import { type Axis, categoryAxis, fittedAxis, shareAxis } from '../axes.js';
import type { Figure, Heading, Row, RowChart } from '../drawing.js';
import {
  allTraces,
  cellsOf,
  goalOf,
  hasShortest,
  type Study,
  scopeOf,
  shortProgram,
  successCount,
} from '../study.js';
import { formatShare } from '../text.js';
import { finalError, sortedValues, type Trace } from '../trace.js';
import { errorScale } from './parts.js';

/** The rows of a chart with one for each algorithm, from the figures of each. */
function rowsOf({ series }: Study, figures: Pick<Row, 'note' | 'measures'>[]): Pick<RowChart, 'y' | 'rows'> {
  const rows = series.map(({ label, colour }, row) => ({ label, colour, ...figures[row] }));
  const labels = series.map(({ label }) => label);
  return { rows, y: categoryAxis('Algorithm', labels) };
}

export function successChart(study: Study): Figure {
  const shortestKnown = hasShortest(study);
  const points = study.series.map((one) => {
    const { name, traces } = one;
    const { rate, interval, overInstances } = rateOf(cellsOf(one), (run) => run.successes > 0);
    const [low, high, lowOverInstances, highOverInstances] = [interval, overInstances].flat();
    const foundShortest = mean(traces, (run) => Number(run.evaluationsToOptimal !== null)) as number;
    return {
      algorithm: name,
      runs: traces.length,
      closestRate: rate as number,
      low,
      high,
      optimalRate: shortestKnown && !traces.some(({ lacksLength }) => lacksLength) ? foundShortest : null,
      lowOverInstances,
      highOverInstances,
    };
  });
  const figures = points.map(({ closestRate, optimalRate, lowOverInstances, highOverInstances }) => ({
    note: formatShare(closestRate),
    measures: [
      { name: 'Reached', value: closestRate, low: lowOverInstances, high: highOverInstances },
      ...(shortestKnown ? [{ name: `By ${shortProgram(study)}`, value: optimalRate }] : []),
    ],
  }));
  const heading = {
    title: `Success: runs that reached ${goalOf(study)}`,
    subtitle: `${scopeOf(study)}, with 95% ${study.instances.length > 1 ? `intervals over the ${study.presenter.instanceName}s` : 'Wilson intervals'}.${shortestKnown ? ` The solid part also found ${shortProgram(study)}.` : ''}`,
  };
  return { kind: 'bars', ...heading, x: shareAxis('Share of runs'), ...rowsOf(study, figures), points };
}

const LEGEND = 'Median, quartiles and extremes.';
const BOX_PARTS = ['Lowest', 'Lower quartile', 'Median', 'Upper quartile', 'Highest'];

/** A box for each algorithm, over its runs that have a finite value. */
function boxChart(
  study: Study,
  heading: Heading,
  valueFor: (trace: Trace) => number,
  axisFor: (values: (number | null)[]) => Axis,
): Figure {
  const points = study.series.map(({ name, traces }) => {
    const values = sortedValues(traces, valueFor).filter(Number.isFinite);
    const [min, q1, median, q3, max] = [0, 0.25, 0.5, 0.75, 1].map((share) => finiteQuantile(values, share));
    return { algorithm: name, runs: traces.length, counted: values.length, min, q1, median, q3, max };
  });
  const figures = points.map(({ counted, runs, min, q1, median, q3, max }) => ({
    note: `${formatCount(counted)} of ${formatCount(runs)}`,
    measures: [min, q1, median, q3, max].map((value, part) => ({ name: BOX_PARTS[part], value })),
  }));
  const x = axisFor(points.flatMap(({ min, median, max }) => [min, median, max]));
  return { kind: 'boxes', ...heading, x, ...rowsOf(study, figures), points };
}

export function evaluationsChart(study: Study): Figure {
  const drawn =
    successCount(allTraces(study)) === 0
      ? 'None reached it.'
      : `Only successes are drawn, and counted on the right. ${LEGEND}`;
  return boxChart(
    study,
    {
      title: `Evaluations to reach ${goalOf(study)}`,
      subtitle: `${scopeOf(study)}. ${drawn}`,
    },
    (trace) => trace.evaluationsToClosest ?? Number.NaN,
    (values) => fittedAxis('Evaluations', values),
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

export function testErrorChart(study: Study): Figure | false {
  if (allTraces(study).every(({ test }) => !test)) return false;
  const name = `test ${study.presenter.errorName}`;
  return boxChart(
    study,
    {
      title: `The ${name} of each run's best program`,
      subtitle: `${scopeOf(study)}, on cases that the search never saw. Those with a finite ${name} are counted on the right. ${LEGEND}`,
    },
    ({ best }) => best?.testError ?? Number.NaN,
    (values) => fittedAxis(capitalised(name), values),
  );
}
