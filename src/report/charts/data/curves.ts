import { max } from 'd3-array';
import { finiteQuantile } from '../../../analysis/stats/quantile.js';
import { nextSampledGeneration } from '../../../engine/history.js';
import { logGrid } from '../../log-grid.js';
import type { RangedPoint } from '../drawing/ranges.js';
import type { Clock, Trace } from './trace.js';

/** Whole times from the clock's start to the last run's end, evenly spread on a logarithmic axis. */
export function timeGrid(traces: Trace[], clock: Clock, pointsPerDecade: number): number[] {
  const end = max(traces, (trace) => trace[clock]) ?? 0;
  const times = logGrid(end, pointsPerDecade);
  return clock === 'generations' && end > 0 ? [0, ...times] : times;
}

/** The generations at which runs are sampled, up to the last run's end. */
export function sampledGenerations(traces: Trace[]): number[] {
  const end = max(traces, ({ generations }) => generations) ?? 0;
  const grid: number[] = [];
  for (let generation = 0; generation < end; generation = nextSampledGeneration(generation))
    grid.push(generation);
  return [...grid, end];
}

export function sortedValues(traces: Trace[], valueFor: (trace: Trace) => number): Float64Array {
  const values = new Float64Array(traces.length);
  let count = 0;
  for (const trace of traces) {
    const value = valueFor(trace);
    if (!Number.isNaN(value)) values[count++] = value;
  }
  return values.subarray(0, count).sort();
}

/** Below this share of the runs, a curve would follow a few stragglers and jump with each that ends. */
const FEWEST_RUNS = 0.1;

/** The median and quartiles over the runs at each time. A run whose value is NaN takes no part. */
export function quartileCurve(
  traces: Trace[],
  times: number[],
  valueAt: (trace: Trace, time: number) => number,
): RangedPoint[] {
  return times.flatMap((x) => {
    const values = sortedValues(traces, (trace) => valueAt(trace, x));
    if (values.length < traces.length * FEWEST_RUNS) return [];
    return {
      x,
      y: finiteQuantile(values, 0.5),
      low: finiteQuantile(values, 0.25),
      high: finiteQuantile(values, 0.75),
    };
  });
}
