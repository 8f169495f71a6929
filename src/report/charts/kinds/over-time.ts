import { ascending, bisectRight, group, max, mean, min, range } from 'd3-array';
import {
  boundOf,
  goalWord,
  hasThreshold,
  isDeclared,
  isSettled,
  provenUpToText,
} from '../../../analysis/proof.js';
import { sampledText, uncountedText } from '../../../analysis/sentences.js';
import { clusteredInterval } from '../../../analysis/stats/intervals.js';
import { capitalised, formatCount, plural } from '../../../format.js';
import { type Axis, fittedAxis, type Guide, linearAxis, logGrid, shareAxis } from '../axes.js';
import type { Figure, Line, Point } from '../drawing.js';
import { heightsOf, lineChart, xValuesOf } from '../line-chart.js';
import { allTraces, goalOf, hasShortest, type Study, scopeOf, shortProgram } from '../study.js';
import { INK } from '../style.js';
import { formatValue } from '../text.js';
import {
  type Clock,
  errorAt,
  measureAt,
  type PopulationMeasure,
  quartileCurve,
  repeatedAt,
  sampledGenerations,
  sampledTimes,
  sortedValues,
  type Trace,
  timeGrid,
} from '../trace.js';
import { errorScale, linesOf, type NamedLine, pointsOf, type SolverMethod, solverMethods } from './parts.js';

/** A population's are about as dense as the samples that a run stores. */
const POINTS_PER_DECADE = { convergence: 16, ecdf: 32, population: 9 };
const QUARTILES = 'The bands are quartiles.';
const BLIND_SAMPLING = { name: 'blind sampling', label: 'blind sampling', colour: INK, dash: [2, 3] };
const SPREAD = " A run's applications are spread evenly over its evaluations, before and after its success.";

const CLOCK_TITLES: Record<Clock, string> = {
  evaluations: 'Evaluations',
  generations: 'Generations',
  applications: 'Operator applications',
};

function timeAxis(clock: Clock, times: number[], guides: Guide[] = []): Axis {
  // The axis goes on a little past a guide, which would otherwise be taken for its border.
  const reach = [1, ...times, ...guides.map(({ value }) => Math.ceil(value * 1.3))];
  const axis = fittedAxis(CLOCK_TITLES[clock], reach, 1);
  return { ...axis, ...(axis.type === 'linear' && { max: max(reach) }), guides };
}

/** Only these can be set beside runs on all the instances. */
function methodsRunOnAll(study: Study): SolverMethod[] {
  return solverMethods(study).filter(({ runs }) => runs.length === study.instances.length);
}

/** What the solver's cost bought, for a subtitle. Empty where no cost is drawn. */
function solverCostNote(study: Study): string {
  if (methodsRunOnAll(study).length === 0) return '';
  const bounds = study.instances.flatMap((truth) => boundOf(truth) ?? []);
  const least = min(bounds);
  const claim = hasThreshold(study.instances)
    ? 'no shorter program is within the threshold'
    : 'no program is better';
  if (least === undefined) return ` The solver's work includes its proof that ${claim}.`;
  return ` On ${plural(bounds.length, study.presenter.instanceName)} the solver stopped short, ${provenUpToText(least)}.`;
}

/** Lines at each method's mean cost, for an axis of operator applications and no other. */
function solverCostGuides(study: Study): Guide[] {
  return methodsRunOnAll(study).map(({ label, runs }) => {
    const value = mean(runs, ({ expressions }) => expressions) as number;
    return { value, label: `${capitalised(label)}: ${formatCount(value)}` };
  });
}

function quartilePoints(lines: NamedLine[], clock: Clock | 'scored', extra: Point = {}): Point[] {
  return pointsOf(lines, ({ x, y, low = null, high = null }) => ({
    ...extra,
    [clock]: x,
    median: y,
    q1: low,
    q3: high,
  }));
}

export function convergenceChart(study: Study, clock: Clock): Figure {
  const errors = errorScale(study, study.presenter.references);
  const times = timeGrid(allTraces(study), clock, POINTS_PER_DECADE.convergence);
  const lines = linesOf(study, (traces) =>
    quartileCurve(traces, times, (trace, time) => errors.of(trace, errorAt(trace, clock, time))),
  );
  const lowerQuartiles = lines.flatMap(({ points }) => points.map(({ low = null }) => low));
  const drawing = lineChart(
    {
      title: `Convergence: the best ${study.presenter.errorName} found so far`,
      subtitle: `Median of ${scopeOf(study)}. Lower and further left is better.${clock === 'applications' ? SPREAD + solverCostNote(study) : ''}`,
      bands: QUARTILES,
    },
    timeAxis(clock, times, clock === 'applications' ? solverCostGuides(study) : []),
    [{ axis: errors.axis(errors.name, [...heightsOf(lines), ...lowerQuartiles]), lines }],
  );
  return { ...drawing, points: quartilePoints(lines, clock) };
}

function shares(arrivals: ArrayLike<number>, times: number[]): Line['points'] {
  return times.map((x) => ({ x, y: bisectRight(arrivals, x) / arrivals.length }));
}

/** An algorithm's share of runs that have arrived, with its 95% interval at each time. */
function bandedShares(traces: Trace[], arrivalOf: (trace: Trace) => number, times: number[]): Line['points'] {
  const byInstance = [...group(traces, ({ truth }) => truth).values()].map((own) =>
    sortedValues(own, arrivalOf),
  );
  return shares(sortedValues(traces, arrivalOf), times).map(({ x, y }) => {
    const [low, high] = clusteredInterval(
      byInstance.map((arrivals) => ({ successes: bisectRight(arrivals, x), trials: arrivals.length })),
    );
    return { x, y, low, high };
  });
}

/** With more arrivals than this, each step stands at the next point of the grid. */
const MOST_EXACT_STEPS = 300;

/** The share of instances that each method had settled. Where it gave up on some, its line ends there. */
function solverLines(study: Study): NamedLine[] {
  const methods = methodsRunOnAll(study);
  const costliest = ({ runs }: SolverMethod): number => max(runs, ({ expressions }) => expressions) ?? 1;
  // The lines go on a little past their last rise, which would otherwise be taken for the border.
  const times = logGrid(Math.ceil(1.5 * (max(methods, costliest) ?? 1)), POINTS_PER_DECADE.ecdf);
  return methods.map((method) => {
    const arrivals = method.runs.map(({ truth, expressions }) => (isSettled(truth) ? expressions : Infinity));
    const known = arrivals.every(Number.isFinite) ? times : times.filter((time) => time <= costliest(method));
    return { ...method, points: shares(arrivals.sort(ascending), known) };
  });
}

/** The chance that so many uniform draws hold a solution, on average over the instances, which all have a density. */
function chanceAt({ instances }: Study, draws: number): number {
  const shares = instances.map(({ density }) => (density ? density.solutions / density.programs : 0));
  return mean(shares, (share) => -Math.expm1(draws * Math.log1p(-share))) as number;
}

/** The share of runs that have reached the lowest error, or with `isShortest` its proven length too. */
export function ecdfChart(study: Study, clock: Clock, isShortest = false): Figure {
  const goal = isShortest ? `the ${goalWord(study.instances)} by ${shortProgram(study)}` : goalOf(study);
  const reachedAt = isShortest ? 'evaluationsToOptimal' : (`${clock}ToClosest` as const);
  const arrivalOf = (trace: Trace): number => trace[reachedAt] ?? Infinity;
  const grid = timeGrid(allTraces(study), clock, POINTS_PER_DECADE.ecdf);
  const arrivals = new Set(allTraces(study).map(arrivalOf).filter(Number.isFinite));
  const times =
    arrivals.size > MOST_EXACT_STEPS ? grid : [...new Set([...grid, ...arrivals])].sort(ascending);
  const searches = linesOf(study, (traces) => bandedShares(traces, arrivalOf, times));
  const solvers = clock === 'applications' ? solverLines(study) : [];
  const lines = [...searches, ...solvers].map((line): NamedLine => ({ ...line, shape: 'cumulative' }));
  const wantsChance = reachedAt === 'evaluationsToClosest' && study.showsSolver;
  const hasChance = wantsChance && study.instances.every(({ density }) => density);
  if (hasChance) lines.push({ ...BLIND_SAMPLING, points: grid.map((x) => ({ x, y: chanceAt(study, x) })) });
  const drawn = hasChance ? ` Blind sampling draws uniformly from ${sampledText(study.presenter)}.` : '';
  const undrawn = wantsChance ? uncountedText(study.instances, study.presenter) : '';
  const over = study.instances.length > 1 ? `${study.presenter.instanceName}s` : 'runs';
  const none = searches.every(({ points }) => points.at(-1)?.y === 0);
  const proof = clock === 'applications' ? solverCostNote(study) : '';
  const drawing = lineChart(
    {
      title: `Runs that have reached ${goal}${solvers.length > 0 ? ', beside the exact solver' : ''}`,
      subtitle: `${scopeOf(study)}. ${none ? 'None reached it.' : 'Higher and further left is better.'}${proof}${drawn}${undrawn}`,
      bands: `The bands are pointwise 95% intervals over the ${over}.`,
    },
    timeAxis(clock, [...times, ...solvers.map(({ points }) => points.at(-1)?.x ?? 1)]),
    [{ axis: shareAxis('Share of runs'), lines }],
  );
  // The points of all searches stand on one grid, whatever their arrivals.
  const onGrid = new Set(grid);
  const gridded = searches.map((line) => ({ ...line, points: line.points.filter(({ x }) => onGrid.has(x)) }));
  const points = pointsOf([...gridded, ...solvers], ({ x, y, low = null, high = null }) => ({
    [clock]: x,
    share: y,
    low,
    high,
    ...(hasChance && { chance: chanceAt(study, x) }),
  }));
  return { ...drawing, points };
}

interface MeasurePanel {
  measure: PopulationMeasure;
  axisFor(values: (number | null)[]): Axis;
  adjust?(trace: Trace, value: number): number;
}

/** Samples are held as 32-bit floats, whose further digits are noise. */
function rounded(value: number | null | undefined): number | null {
  return typeof value === 'number' ? Number(value.toPrecision(6)) : null;
}

function populationChart(study: Study, clock: Clock, title: string, measures: MeasurePanel[]): Figure {
  const runs = allTraces(study);
  const times =
    clock === 'generations' ? sampledGenerations(runs) : timeGrid(runs, clock, POINTS_PER_DECADE.population);
  const panels = measures.map(({ measure, axisFor, adjust = (_, value) => value }) => {
    const lines = linesOf(study, (traces) =>
      quartileCurve(traces, sampledTimes(traces, clock, times), (trace, time) =>
        adjust(trace, measureAt(trace, measure, clock, time)),
      ).map(({ x, y, low, high }) => ({ x, y: rounded(y), low: rounded(low), high: rounded(high) })),
    );
    return { axis: axisFor(heightsOf(lines)), measure, lines };
  });
  const x = timeAxis(clock, xValuesOf(panels[0].lines));
  const subtitle = `Median of the runs still going, out of ${scopeOf(study)}.`;
  return {
    ...lineChart({ title, subtitle, bands: QUARTILES }, x, panels),
    points: panels.flatMap(({ lines, measure }) => quartilePoints(lines, clock, { measure })),
  };
}

export function lengthChart(study: Study, clock: Clock): Figure {
  const shortest =
    study.showsSolver && hasShortest(study)
      ? [mean(study.instances, ({ goal }) => goal.length) as number]
      : [];
  const within = hasThreshold(study.instances) ? ' within the threshold' : '';
  const claim = study.instances.some(isDeclared) ? 'Declared length' : `Proven shortest${within}`;
  const name = `${claim}${study.instances.length === 1 ? '' : ', on average'}`;
  const guides = shortest.map((value) => ({ value, label: `${name}: ${formatValue(value)}` }));
  const room = [0, ...shortest.map((value) => value + 0.5)];
  return populationChart(study, clock, 'Mean program length in the population', [
    { measure: 'size', axisFor: (values) => linearAxis('Raw: genes, with dead code', [0, ...values]) },
    {
      measure: 'length',
      axisFor: (values) => ({ ...linearAxis('Effective: operations', [...room, ...values]), guides }),
    },
  ]);
}

export function fitnessChart(study: Study, clock: Clock): Figure {
  const errors = errorScale(study);
  return populationChart(study, clock, `The population's best and median ${errors.name}`, [
    { measure: 'bestError', adjust: errors.of, axisFor: (values) => errors.axis('best', values) },
    { measure: 'medianError', adjust: errors.of, axisFor: (values) => errors.axis('median', values) },
  ]);
}

export function diversityChart(study: Study, clock: Clock): Figure {
  return populationChart(study, clock, 'Diversity and illegal programs, as shares of the population', [
    { measure: 'diversity', axisFor: () => shareAxis('Distinct behaviours') },
    { measure: 'illegalShare', axisFor: () => shareAxis('Illegal programs') },
  ]);
}

export function revisitsChart(study: Study): Figure | false {
  const end = max(allTraces(study), ({ distinct }) => distinct?.scored);
  if (!end) return false;
  const times = [...range(Math.log2(end)).map((power) => 2 ** power), end];
  const titles = { programs: 'Repeated programs', behaviours: 'No new behaviour' };
  const panels = (['programs', 'behaviours'] as const).flatMap((measure) => {
    const lines = linesOf(study, (traces) =>
      quartileCurve(traces, times, (trace, time) => repeatedAt(trace, measure, time)),
    );
    return heightsOf(lines).some((y) => y !== null)
      ? { measure, axis: shareAxis(titles[measure]), lines }
      : [];
  });
  const heading = {
    title: 'Repeated work, as a share of the programs scored so far',
    subtitle: `Median of the runs still going, out of ${scopeOf(study)}. An illegal program has no behaviour.`,
    bands: QUARTILES,
  };
  return {
    ...lineChart(heading, fittedAxis('Programs scored', times, 1), panels),
    points: panels.flatMap(({ lines, measure }) => quartilePoints(lines, 'scored', { measure })),
  };
}
