import { ascending, mean, rollup } from 'd3-array';
import { isSettled } from '../../../analysis/summary/proof.js';
import type { InstanceRecord } from '../../../experiment/records.js';
import { fittedAxis, linearAxis } from '../axes.js';
import { costOfSuccess } from '../data/scores.js';
import { goalName, type Study, scopeOf } from '../data/study.js';
import { capitalised, type Figure } from '../figure.js';
import { type Line, lineChart } from '../line-chart.js';
import { heightsOf, linesOf, marked } from './shared.js';
import { solverMethods } from './solver.js';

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
  // The methods differ in speed by far more than one size does from the next, so each has its own line.
  const solvers = solverMethods(study).map(({ runs, ...line }) => ({
    ...line,
    points: curve(
      rollup(
        runs.filter(({ truth }) => isSettled(truth)),
        (some) => mean(some, ({ timing }) => timing.ms),
        ({ truth }) => sizeOf(truth),
      ),
    ),
  }));
  const lines = [...searches, ...solvers];
  const drawing = lineChart(
    {
      title: `Time to reach ${goalName(study)}, by size`,
      subtitle: `Time for each success, failed runs included, in ${scopeOf(study)}. The lowest line wins. A point is missing where no run succeeded, or the solver proved no optimum.`,
    },
    { axis: linearAxis(capitalised(size?.name ?? ''), sizes) },
    [{ axis: fittedAxis('Milliseconds', heightsOf(lines)), lines: marked(lines) }],
  );
  const names = [...searches.map(({ algorithm }) => algorithm.name), ...solvers.map(({ label }) => label)];
  const points = lines.flatMap(({ points }, index) =>
    points.map(({ x, y }) => ({ algorithm: names[index], size: x, ms: y })),
  );
  return { ...drawing, points };
}
