import { count, groups } from 'd3-array';
import { rateInterval, wilsonInterval } from '../../../analysis/stats/rate.js';
import { shareAxis } from '../axes.js';
import { successCount } from '../data/scores.js';
import { goalName, hasShortest, type Study, scopeOf } from '../data/study.js';
import { formatShare } from '../drawing/text.js';
import type { Figure } from '../figure.js';
import { rowChart } from '../row-chart.js';
import { pale } from '../style.js';

export function successChart(study: Study): Figure {
  const { series } = study;
  const shortestKnown = hasShortest(study);
  const points = series.map(({ algorithm, traces }) => {
    const [low, high] = wilsonInterval(successCount(traces), traces.length);
    const [lowOverInstances, highOverInstances] = rateInterval(
      groups(traces, ({ truth }) => truth).map(([, some]) => ({
        successes: successCount(some),
        trials: some.length,
      })),
    );
    const optimalRate = shortestKnown
      ? count(traces, (trace) => trace.evaluationsToOptimal) / traces.length
      : null;
    return {
      algorithm: algorithm.name,
      runs: traces.length,
      closestRate: successCount(traces) / traces.length,
      low,
      high,
      optimalRate,
      lowOverInstances,
      highOverInstances,
    };
  });
  const bars = { type: 'bar', grouped: false, maxBarThickness: 26 } as const;
  const drawing = rowChart(
    {
      title: `Success: runs that reached ${goalName(study)}`,
      subtitle: `${scopeOf(study)}, with 95% ${study.instances.length > 1 ? `intervals over the ${study.presenter.instanceName}s` : 'Wilson intervals'}.${shortestKnown ? ' The solid part also found a shortest program.' : ''}`,
    },
    { axis: shareAxis('Share of runs') },
    {
      labels: series.map(({ label }) => label),
      notes: points.map(({ closestRate }) => formatShare(closestRate)),
      datasets: [
        {
          ...bars,
          label: 'By a shortest program',
          data: points.map(({ optimalRate }, y) => ({ x: optimalRate, y })),
          backgroundColor: series.map(({ colour }) => colour),
        },
        {
          ...bars,
          label: 'Reached',
          data: points.map(({ closestRate, lowOverInstances: low, highOverInstances: high }, y) => ({
            x: closestRate,
            y,
            low,
            high,
          })),
          backgroundColor: series.map(({ colour }) => pale(colour)),
        },
      ],
    },
  );
  return { ...drawing, points };
}
