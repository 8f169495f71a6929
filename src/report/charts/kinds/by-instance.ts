import { ascending, group, mean, rollup } from 'd3-array';
import { type FrontPoint, type ProvenFront, provenFrontOf, unbeaten } from '../../../analysis/front.js';
import { ertInMs } from '../../../analysis/performance.js';
import { isDeclared, isSettled, provenUpToText } from '../../../analysis/proof.js';
import type { InstanceRecord } from '../../../experiment/records.js';
import { capitalised, plural } from '../../../format.js';
import { categoryAxis, fittedAxis, linearAxis, shareAxis } from '../axes.js';
import type { Figure, Line } from '../drawing.js';
import { frontChart } from '../front-chart.js';
import { heightsOf, lineChart } from '../line-chart.js';
import { goalOf, hasGoal, onInstance, type Study, scopeOf, successCount } from '../study.js';
import { frontOf } from '../trace.js';
import { linesOf, MAX_CHARTS_OF_A_KIND, marked, pointsOf, solverMethods } from './parts.js';

/** Success by the length of the shortest solution, on the instances where that is proven. */
export function difficultyChart(study: Study): Figure | false {
  const instancesByLength = group(study.instances, ({ goal }) => goal.length);
  const lengths = [...instancesByLength.keys()].filter((length) => length !== null).sort(ascending);
  if (lengths.length === 0) return false;
  const lines = linesOf(study, (traces) => {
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
  const solution = study.instances.some(isDeclared) ? 'declared solution' : 'shortest solution';
  const drawing = lineChart(
    {
      title: `Success by the length of the ${solution}`,
      subtitle: `The share that reached ${goalOf(study)}, of ${scopeOf(study)}.`,
    },
    categoryAxis(`Operations in the ${solution}`, labels),
    [{ axis: shareAxis('Share of runs'), lines: marked(lines) }],
  );
  return { ...drawing, points: pointsOf(lines, ({ x, y }) => ({ shortest: lengths[x], closestRate: y })) };
}

/** The time that one success costs at each size of instance, beside the exact solver's. */
export function scalingChart(study: Study): Figure | false {
  const { size } = study.presenter;
  const sizes = [...new Set(study.instances.flatMap(({ instance }) => size?.of(instance) ?? []))].sort(
    ascending,
  );
  if (sizes.length < 2 || !hasGoal(study)) return false;
  const bySize = <Run extends { truth: InstanceRecord }>(
    runs: Run[],
    msOf: (some: Run[]) => number | null | undefined,
  ): Line['points'] => {
    const ms = rollup(runs, msOf, ({ truth }) => size?.of(truth.instance));
    return sizes.map((x) => ({ x, y: ms.get(x) ?? null }));
  };
  const searches = linesOf(study, (traces) => bySize(traces, ertInMs));
  // The methods differ in speed by far more than one size does from the next, so each has its own line.
  const solvers = solverMethods(study).map(({ runs, ...line }) => {
    const settled = runs.filter(({ truth }) => isSettled(truth));
    return { ...line, points: bySize(settled, (some) => mean(some, ({ timing }) => timing.ms)) };
  });
  const lines = [...searches, ...solvers];
  const drawing = lineChart(
    {
      title: `Time to reach ${goalOf(study)}, by size`,
      subtitle: `Time for each success, failed runs included, in ${scopeOf(study)}. The lowest line wins. A point is missing where no run succeeded, or the solver proved no optimum.`,
    },
    linearAxis(capitalised(size?.name ?? ''), sizes),
    [{ axis: fittedAxis('Milliseconds', heightsOf(lines)), lines: marked(lines) }],
  );
  return { ...drawing, points: pointsOf(lines, ({ x, y }) => ({ size: x, ms: y })) };
}

/** Dots come from the first runs only, which keeps the page small. */
const MOST_DOTTED_RUNS = 30;

function proofText(proven: ProvenFront | undefined): string {
  if (!proven || proven.points.length === 0) return 'Lower and further left is better.';
  const reach = proven.upTo === null ? 'proven for every length' : provenUpToText(proven.upTo);
  return proven.among
    ? `The staircase is ${reach} among ${proven.among}; other programs may lie below it.`
    : `No program lies in the shaded area, as ${reach}.`;
}

/** The front chart of a study of one instance; none if no run found a legal program. */
function instanceFrontChart(study: Study): Figure[] {
  const { instances, presenter, series, showsSolver } = study;
  const [truth] = instances;
  const fronts = series.map((one) => {
    const runs = one.traces.map(frontOf);
    const points = unbeaten(runs.flat());
    const isBeaten = (point: FrontPoint): boolean =>
      !points.some(({ error, operations }) => error === point.error && operations === point.operations);
    return { ...one, points, others: runs.slice(0, MOST_DOTTED_RUNS).flat().filter(isBeaten) };
  });
  if (fronts.every(({ points }) => points.length === 0)) return [];
  const proven = showsSolver ? provenFrontOf(truth, presenter) : undefined;
  const dots = fronts.some(({ others }) => others.length > 0) ? '; dots are single runs' : '';
  const drawing = frontChart(
    {
      title: `The lowest ${presenter.errorName} at each length`,
      subtitle: `The best of ${scopeOf(study)}${dots}. ${proofText(proven)}`,
    },
    { errorName: presenter.errorName, fronts, proven },
  );
  const listed = [...fronts, { name: 'exact solver', points: proven?.points ?? [] }];
  const points = listed.flatMap(({ name: algorithm, points }) =>
    points.map(({ operations, error, testError = null }) => ({ algorithm, operations, error, testError })),
  );
  return [{ ...drawing, points, flags: { instance: truth.instance.id } }];
}

/** Errors on different instances cannot share a front. Each has a chart, or of many only the first. */
export function frontCharts(study: Study): Figure[] {
  const { instances } = study;
  const drawn = instances.length <= MAX_CHARTS_OF_A_KIND ? instances : instances.slice(0, 1);
  return drawn.flatMap((truth) => instanceFrontChart(onInstance(study, truth)));
}
