import { ascending } from 'd3-array';
import type { Run } from '../../experiment/records.js';
import type { AlgorithmSummary } from './summary.js';

/** A run's best program, and the evaluation that found it. */
export interface Find extends Pick<Run, 'id' | 'algorithm' | 'seed' | 'instance' | 'best'> {
  error: number;
  length: number;
  evaluation: number;
}

/** Undefined where the run found no legal program. */
export function findOf({ id, algorithm, seed, instance, best, history }: Run): Find | undefined {
  const last = history.improvements.at(-1);
  if (best === null || !last) return undefined;
  const [evaluation, , searchError, searchLength] = last;
  // A problem may polish the search's last program, or score it on more rows. Its answer is what counts.
  const { error = searchError, operations: length = searchLength } = best as {
    error?: number;
    operations?: number;
  };
  return { id, algorithm, seed, instance, best, error, length, evaluation };
}

/** The lower error, then the shorter, then the earlier found. No two tie, so their order plays no part. */
export function betterFind(a: Find | undefined, b: Find | undefined): Find | undefined {
  if (!a || !b) return a ?? b;
  const order = a.error - b.error || a.length - b.length || a.evaluation - b.evaluation;
  return (order || ascending(a.id, b.id)) < 0 ? a : b;
}

const orWorst = (value: number | null): number => value ?? Number.POSITIVE_INFINITY;

/** By the cost of a success, and without one by the mean rank, the test error, then the final error. */
export function byMerit(a: AlgorithmSummary, b: AlgorithmSummary): number {
  return (
    ascending(orWorst(a.ert), orWorst(b.ert)) ||
    ascending(orWorst(a.meanRank), orWorst(b.meanRank)) ||
    ascending(orWorst(a.medianTestError), orWorst(b.medianTestError)) ||
    ascending(orWorst(a.medianError), orWorst(b.medianError))
  );
}
