import { ascending, group, rollup } from 'd3-array';
import { plural } from '../../../format.js';
import { categoryAxis, shareAxis } from '../axes.js';
import { successCount } from '../data/scores.js';
import { goalName, type Study, scopeOf } from '../data/study.js';
import type { Figure } from '../figure.js';
import { lineChart } from '../line-chart.js';
import { linesOf, marked } from './shared.js';

/** Success by the length of the shortest solution, on the instances where that is proven. */
export function difficultyChart(study: Study): Figure {
  const instancesByLength = group(study.instances, ({ goal }) => goal.length);
  const lengths = [...instancesByLength.keys()].filter((length) => length !== null).sort(ascending);
  const lines = linesOf(study, ({ traces }) => {
    const rates = rollup(
      traces,
      (some) => successCount(some) / some.length,
      ({ truth }) => truth.goal.length,
    );
    return lengths.map((length, x) => ({ x, y: rates.get(length) ?? null }));
  });
  const labels = lengths.map(
    (length) =>
      `${length}\n${plural(instancesByLength.get(length)?.length ?? 0, study.presenter.instanceName)}`,
  );
  const drawing = lineChart(
    {
      title: 'Success by the length of the shortest solution',
      subtitle: `The share that reached ${goalName(study)}, of ${scopeOf(study)}.`,
    },
    { axis: categoryAxis('Operations in the shortest solution', labels) },
    [{ axis: shareAxis('Share of runs'), lines: marked(lines) }],
  );
  const points = lines.flatMap(({ algorithm, points }) =>
    points.map(({ x, y }) => ({ algorithm: algorithm.name, shortest: lengths[x], closestRate: y })),
  );
  return { ...drawing, points };
}
