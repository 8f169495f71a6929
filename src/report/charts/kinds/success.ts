import { count } from 'd3-array';
import { wilsonInterval } from '../../../analysis/stats/wilson.js';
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
    };
  });
  const bars = { type: 'bar', grouped: false, maxBarThickness: 26 } as const;
  const drawing = rowChart(
    {
      title: `Success: runs that reached ${goalName(study)}`,
      subtitle: `${scopeOf(study)}, with 95% Wilson intervals.${shortestKnown ? ' The dark part also found a shortest program.' : ''}`,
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
          data: points.map(({ closestRate, low, high }, y) => ({ x: closestRate, y, low, high })),
          backgroundColor: series.map(({ colour }) => pale(colour)),
        },
      ],
    },
  );
  return { ...drawing, points };
}
