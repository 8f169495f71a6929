import { ascending, bisectLeft, bisectRight, mean } from 'd3-array';
import { denoised } from './costs.js';
import type { AlgorithmSummary } from './summary.js';

/**
 * Each algorithm's mean rank by its median test error, or else its median error. Errors of different
 * instances may be in different units, and ranks are not. It covers the instances where success is not
 * defined, and that all have run on. With fewer than two of those, or of algorithms, it is empty.
 */
export function meanRanks(instances: AlgorithmSummary[][], algorithmCount: number): Map<string, number> {
  const fields = instances.filter(
    (field) => field.length === algorithmCount && field.every(({ closestRate }) => closestRate === null),
  );
  if (fields.length < 2 || algorithmCount < 2) return new Map();
  const ranks = fields.map((field) => {
    const figure = field.some(({ medianTestError }) => medianTestError !== null)
      ? 'medianTestError'
      : 'medianError';
    const errors = field.map((one) => denoised(one[figure], one.medianTestR2) ?? Number.POSITIVE_INFINITY);
    const sorted = errors.toSorted(ascending);
    // Ties share the mean of their places.
    return errors.map((error) => (bisectLeft(sorted, error) + bisectRight(sorted, error) + 1) / 2);
  });
  return new Map(fields[0].map(({ name }, index) => [name, mean(ranks, (row) => row[index]) as number]));
}
