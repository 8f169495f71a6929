import type { ChartDataset } from 'chart.js';
import { mean } from 'd3-array';
import { rateOf } from '../../../analysis/performance.js';
import { finiteQuantile } from '../../../analysis/stats/intervals.js';
import { capitalised, formatCount } from '../../../format.js';
import { type Axis, categoryAxis, fittedAxis, shareAxis } from '../axes.js';
import {
  type ChartSpec,
  type Drawing,
  type Figure,
  type Heading,
  headingOptions,
  WIDTH,
} from '../drawing.js';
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
import { pale } from '../style.js';
import { formatShare } from '../text.js';
import { finalError, sortedValues, type Trace } from '../trace.js';
import { errorScale } from './parts.js';

type RowDataset = ChartDataset<'bar', { x: number | null; y: number }[]> | ChartDataset<'boxplot'>;

/** A bar or a box for each algorithm, lying down so that long names have room. `notes` stand on the right. */
function rowChart(study: Study, heading: Heading, x: Axis, notes: string[], datasets: RowDataset[]): Drawing {
  const labels = study.series.map(({ label }) => label);
  const configuration = {
    type: datasets[0].type,
    data: { labels, datasets },
    options: {
      indexAxis: 'y',
      scales: {
        x,
        y: categoryAxis('Algorithm', labels),
        yNotes: { ...categoryAxis('', notes), position: 'right', border: { display: false } },
      },
      plugins: { ...headingOptions(heading), legend: { display: false } },
    },
  } as ChartSpec;
  return { configuration, width: WIDTH, height: 200 + labels.length * (labels.length > 10 ? 34 : 42) };
}

export function successChart(study: Study): Figure {
  const { series } = study;
  const shortestKnown = hasShortest(study);
  const points = series.map((one) => {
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
  const bars = { type: 'bar', grouped: false, maxBarThickness: 26 } as const;
  const shortest = {
    ...bars,
    label: `By ${shortProgram(study)}`,
    data: points.map(({ optimalRate }, y) => ({ x: optimalRate, y })),
    backgroundColor: series.map(({ colour }) => colour),
  };
  const reached = {
    ...bars,
    label: 'Reached',
    data: points.map((one, y) => ({
      x: one.closestRate,
      y,
      low: one.lowOverInstances,
      high: one.highOverInstances,
    })),
    backgroundColor: series.map(({ colour }) => pale(colour)),
  };
  const heading = {
    title: `Success: runs that reached ${goalOf(study)}`,
    subtitle: `${scopeOf(study)}, with 95% ${study.instances.length > 1 ? `intervals over the ${study.presenter.instanceName}s` : 'Wilson intervals'}.${shortestKnown ? ` The solid part also found ${shortProgram(study)}.` : ''}`,
  };
  const notes = points.map(({ closestRate }) => formatShare(closestRate));
  return { ...rowChart(study, heading, shareAxis('Share of runs'), notes, [shortest, reached]), points };
}

const LEGEND = 'Median, quartiles and extremes.';

/** A box for each algorithm, over its runs that have a finite value. */
function boxChart(
  study: Study,
  heading: Heading,
  valueFor: (trace: Trace) => number,
  axisFor: (values: (number | null)[]) => Axis,
): Figure {
  const { series } = study;
  const points = series.map(({ name, traces }) => {
    const values = sortedValues(traces, valueFor).filter(Number.isFinite);
    const [min, q1, median, q3, max] = [0, 0.25, 0.5, 0.75, 1].map((share) => finiteQuantile(values, share));
    return { algorithm: name, runs: traces.length, counted: values.length, min, q1, median, q3, max };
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
  const x = axisFor(points.flatMap(({ min, median, max }) => [min, median, max]));
  const notes = points.map(({ counted, runs }) => `${formatCount(counted)} of ${formatCount(runs)}`);
  return { ...rowChart(study, heading, x, notes, [boxes]), points };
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
