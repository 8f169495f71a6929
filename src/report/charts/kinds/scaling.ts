import { ascending, mean, rollup } from 'd3-array';
import type { InstanceRecord } from '../../../experiment/records.js';
import { fittedAxis, linearAxis } from '../axes.js';
import { costOfSuccess } from '../data/scores.js';
import { goalName, type Study, scopeOf } from '../data/study.js';
import { capitalised, type Figure } from '../figure.js';
import { type Line, lineChart } from '../line-chart.js';
import { INK } from '../style.js';
import { heightsOf, linesOf } from './shared.js';

/** The different sizes of the instances, where the problem has such a notion. */
export function sizesOf({ instances, presenter: { size } }: Study): number[] {
  return size ? [...new Set(instances.map(({ instance }) => size.of(instance)))].sort(ascending) : [];
}

/** The time that one success costs at each size of instance, beside the exact solver's. */
export function scalingChart(study: Study): Figure {
  const { size } = study.presenter;
  const sizes = sizesOf(study);
  const sizeOf = ({ instance }: InstanceRecord): number | undefined => size?.of(instance);
  const curve = (ms: Map<unknown, number | null | undefined>): Line['points'] =>
    sizes.map((x) => ({ x, y: ms.get(x) ?? null }));
  const searches = linesOf(study, ({ traces }) =>
    curve(
      rollup(
        traces,
        (some) => costOfSuccess(some, ({ ms, evaluations }) => ms / evaluations),
        ({ truth }) => sizeOf(truth),
      ),
    ),
  );
  const solver = {
    label: 'Exact solver',
    colour: INK,
    dash: [],
    points: curve(rollup(study.instances, (some) => mean(some, (truth) => truth.solver?.timing.ms), sizeOf)),
  };
  const lines = [...searches, solver];
  const drawing = lineChart(
    {
      title: `Time to reach ${goalName(study)}, by size`,
      subtitle: `Time spent for each success, failed runs included, in ${scopeOf(study)}. A point is missing where no run succeeded, or past the solver's limit.`,
    },
    { axis: linearAxis(capitalised(size?.name ?? ''), sizes) },
    [{ axis: fittedAxis('Milliseconds', heightsOf(lines)), lines }],
    true,
  );
  const names = [...searches.map(({ algorithm }) => algorithm.name), solver.label];
  const points = lines.flatMap(({ points }, index) =>
    points.map(({ x, y }) => ({ algorithm: names[index], size: x, ms: y })),
  );
  return { ...drawing, points };
}
