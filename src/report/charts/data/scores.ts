import { ascending, count } from 'd3-array';
import { ertOf } from '../../../analysis/stats/ert.js';
import { finiteQuantile } from '../../../analysis/stats/quantile.js';
import { sortedValues } from './curves.js';
import { type Study, withAlgorithms } from './study.js';
import { finalError, gapOf, type Trace } from './trace.js';

/** More lines or bars than this cannot be told apart. */
const MAX_CHARTED_ALGORITHMS = 30;

export function successCount(traces: Trace[]): number {
  return count(traces, (trace) => trace.evaluationsToClosest);
}

/** What one success costs: all that was spent until success, failed runs included, over the successes. */
export function costOfSuccess(traces: Trace[], costOfEvaluation = (_: Trace): number => 1): number | null {
  return ertOf(
    traces.map((trace) => ({
      spent: (trace.evaluationsToClosest ?? trace.evaluations) * costOfEvaluation(trace),
      successes: trace.evaluationsToClosest === null ? 0 : 1,
    })),
  );
}

export function medianFinalGap(traces: Trace[]): number | null {
  const gaps = sortedValues(traces, (trace) => gapOf(trace, finalError(trace)));
  return finiteQuantile(gaps, 0.5);
}

/** Leaves out the weakest algorithms where there are too many to draw. */
export function withoutWeakest(study: Study): Study {
  if (study.series.length <= MAX_CHARTED_ALGORITHMS) return study;
  const ranked = study.series
    .map(({ algorithm, traces }) => ({
      algorithm,
      cost: costOfSuccess(traces) ?? Number.POSITIVE_INFINITY,
      gap: medianFinalGap(traces) ?? Number.POSITIVE_INFINITY,
    }))
    .sort((a, b) => ascending(a.cost, b.cost) || ascending(a.gap, b.gap));
  const kept = new Set(ranked.slice(0, MAX_CHARTED_ALGORITHMS).map(({ algorithm }) => algorithm));
  return {
    ...withAlgorithms(study, (algorithm) => kept.has(algorithm)),
    algorithmCount: study.algorithmCount,
  };
}
