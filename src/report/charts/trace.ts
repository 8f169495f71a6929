import { greatest, max, range } from 'd3-array';
import { type FrontPoint, frontPointOf } from '../../analysis/front.js';
import { outcomeOf } from '../../analysis/outcomes.js';
import { finiteQuantile } from '../../analysis/stats/intervals.js';
import { type ImprovementRow, type SampleRow, SHORT_RUN } from '../../engine/history.js';
import type { Budget, InstanceRecord, Run } from '../../experiment/records.js';
import type { Presenter } from '../../problems/problem.js';
import { logGrid } from './axes.js';
import type { RangedPoint } from './drawing.js';

/** How far a run has come: the x axis of a chart over time. */
export type Clock = 'evaluations' | 'generations' | 'applications';

const IMPROVEMENT_WIDTH: ImprovementRow['length'] = 4;
const IMPROVEMENT = { evaluations: 0, generations: 1, error: 2 };

const SAMPLE_WIDTH: SampleRow['length'] = 8;
const SAMPLE = {
  generations: 0,
  evaluations: 1,
  bestError: 2,
  medianError: 3,
  size: 4,
  length: 5,
  diversity: 6,
  illegalShare: 7,
};

export type PopulationMeasure = Exclude<keyof typeof SAMPLE, Clock>;

/** Null stands for "no legal program", which ranks below every value. */
function packed<Table extends Float32Array | Float64Array>(rows: (number | null)[][], table: Table): Table {
  let index = 0;
  for (const row of rows) for (const value of row) table[index++] = value ?? Infinity;
  return table;
}

const FRONT_WIDTH = 3;

/** NaN stands for a test error that is absent or not finite. */
function packedFront(front: FrontPoint[]): Float64Array {
  return Float64Array.from(
    front.flatMap(({ operations, error, testError }) => [operations, error, testError ?? Number.NaN]),
  );
}

export type Trace = ReturnType<typeof traceOf>;

/** A run's outcome with its history, small enough to hold 100,000 of them. */
export function traceOf(run: Run, truth: InstanceRecord, budget: Budget, presenter: Presenter) {
  const { improvements, generations: sampled } = run.history;
  // A run usually ends in mid-generation, and a part of a population looks more diverse than the whole.
  const endsWhole = sampled.length === 1 || run.generations === budget.generations;
  const generations = endsWhole ? sampled : sampled.slice(0, -1);
  const outcome = outcomeOf(run, truth, presenter);
  const last = outcome.error === null ? null : { error: outcome.error, operations: outcome.length as number };
  return {
    truth,
    // Not first: Node 20 would give each trace a hidden class of its own, and reading them would be far slower.
    ...outcome,
    /** NaN for a rival's run. */
    generations: run.generations,
    /** NaN for runs that were stored without this count. */
    applications: run.applications ?? Number.NaN,
    applicationsToClosest: run.applicationsToClosest ?? null,
    /** Null with no legal program. A problem may polish it after the last improvement. */
    best: (run.best === null ? last : frontPointOf(run.best, presenter)) as FrontPoint | null,
    improvements: packed(improvements, new Float64Array(improvements.length * IMPROVEMENT_WIDTH)),
    samples: packed(generations, new Float32Array(generations.length * SAMPLE_WIDTH)),
    /** The history of `distinct`, row after row. */
    revisits: run.distinct && Float64Array.from(run.distinct.history.flat(), (count) => count ?? Number.NaN),
    front: run.front && packedFront(run.front.map((best) => frontPointOf(best, presenter))),
  };
}

/** Where the last row at or before `time` starts; negative if there is none. */
function rowAt(table: ArrayLike<number>, width: number, clockColumn: number, time: number): number {
  let [low, high] = [0, table.length / width];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (table[middle * width + clockColumn] > time) high = middle;
    else low = middle + 1;
  }
  return (low - 1) * width;
}

/**
 * The evaluations that a run had made after so many operator applications. The two counts are stored only
 * for its success and its end, and are taken to grow evenly in between.
 */
function evaluationsAt(trace: Trace, applications: number): number {
  if (applications >= trace.applications) return trace.evaluations;
  const [evaluated, applied] = [trace.evaluationsToClosest ?? 0, trace.applicationsToClosest ?? 0];
  if (applications < applied) return (applications / applied) * evaluated;
  return (
    evaluated + ((applications - applied) / (trace.applications - applied)) * (trace.evaluations - evaluated)
  );
}

/** The best error so far. A run that has stopped keeps its last one. */
export function errorAt(trace: Trace, clock: Clock, time: number): number {
  if (clock === 'applications') return errorAt(trace, 'evaluations', evaluationsAt(trace, time));
  const { improvements } = trace;
  const row = rowAt(improvements, IMPROVEMENT_WIDTH, IMPROVEMENT[clock], time);
  return row < 0 ? Infinity : improvements[row + IMPROVEMENT.error];
}

export function finalError(trace: Trace): number {
  return trace.best?.error ?? Infinity;
}

/** The run's front, or where it keeps none its best program alone. */
export function frontOf({ front, best }: Trace): FrontPoint[] {
  if (!front) return best ? [best] : [];
  return Array.from({ length: front.length / FRONT_WIDTH }, (_, row) => {
    const [operations, error, testError] = front.subarray(row * FRONT_WIDTH);
    return { operations, error, testError: Number.isNaN(testError) ? null : testError };
  });
}

/** The latest sample of the population; NaN before the run's first sample and after its end. */
export function measureAt(trace: Trace, measure: PopulationMeasure, clock: Clock, time: number): number {
  if (clock === 'applications') {
    return time > trace.applications
      ? Number.NaN
      : measureAt(trace, measure, 'evaluations', evaluationsAt(trace, time));
  }
  const row = time > trace[clock] ? -1 : rowAt(trace.samples, SAMPLE_WIDTH, SAMPLE[clock], time);
  return row < 0 ? Number.NaN : trace.samples[row + SAMPLE[measure]];
}

/** From when every run that is still going has a sample. Before that, only those that were lucky and ended have one. */
export function sampledTimes(traces: Trace[], clock: Clock, times: number[]): number[] {
  const awaitsSample = (trace: Trace, time: number): boolean =>
    trace.samples.length > 0 && time <= trace[clock] && Number.isNaN(measureAt(trace, 'size', clock, time));
  return times.slice(times.findIndex((time) => !traces.some((trace) => awaitsSample(trace, time))));
}

/** The share of a run's first `scored` programs that brought nothing new; NaN where that was not stored. */
export function repeatedAt(
  { revisits, distinct }: Trace,
  kind: 'programs' | 'behaviours',
  scored: number,
): number {
  const earlier = revisits?.[3 * Math.log2(scored) + (kind === 'programs' ? 1 : 2)];
  return 1 - ((scored === distinct?.scored ? distinct[kind] : earlier) ?? Number.NaN) / scored;
}

/** How far an error is from the lowest possible on that instance; the error itself where that is unknown. */
export function gapOf({ truth: { goal } }: Trace, error: number): number {
  return goal.error === null ? error : Math.max(error - goal.error, 0);
}

/** Whole times from the clock's start to the last run's end, evenly spread on a logarithmic axis. */
export function timeGrid(traces: Trace[], clock: Clock, pointsPerDecade: number): number[] {
  const end = max(traces, (trace) => trace[clock]) ?? 0;
  if (clock !== 'generations') return logGrid(end, pointsPerDecade);
  return end <= SHORT_RUN ? range(end + 1) : [0, ...logGrid(end, pointsPerDecade)];
}

/** The generations at which the longest run was sampled, and its end. */
export function sampledGenerations(traces: Trace[]): number[] {
  const { samples, generations } = greatest(traces, (trace) => trace.generations) as Trace;
  return [
    ...new Set([...samples.filter((_, index) => index % SAMPLE_WIDTH === SAMPLE.generations), generations]),
  ];
}

/** Sorts in place, and leaves out each NaN, which sorts last. */
function sortedNumbers(values: Float64Array): Float64Array {
  return values.subarray(0, values.sort().findLastIndex((value) => !Number.isNaN(value)) + 1);
}

/** Without the runs whose value is NaN. */
export function sortedValues(traces: Trace[], valueFor: (trace: Trace) => number): Float64Array {
  return sortedNumbers(new Float64Array(traces.map(valueFor)));
}

/** Below this share of the runs, a curve would follow a few stragglers and jump with each that ends. */
const FEWEST_RUNS = 0.1;

/** The median and quartiles over the runs at each time. A run whose value is NaN takes no part. */
export function quartileCurve(
  traces: Trace[],
  times: number[],
  valueAt: (trace: Trace, time: number) => number,
): RangedPoint[] {
  // Run by run: a pass over all the runs for each time would miss the cache at every step.
  const columns = times.map(() => new Float64Array(traces.length));
  for (const [run, trace] of traces.entries()) {
    for (let at = 0; at < times.length; at++) columns[at][run] = valueAt(trace, times[at]);
  }
  return times.flatMap((x, at) => {
    const values = sortedNumbers(columns[at]);
    if (values.length < traces.length * FEWEST_RUNS) return [];
    const [low, y, high] = [0.25, 0.5, 0.75].map((share) => finiteQuantile(values, share));
    return { x, y, low, high };
  });
}
