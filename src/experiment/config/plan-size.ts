import { InputError } from '../../errors.js';
import { formatCount } from '../../format.js';
import { MAX_RUNS } from '../plan.js';
import type { Experiment } from '../records.js';

/** So many puzzles, written out in experiment.json, still make a config within its limits. */
const MAX_INSTANCES = 500_000;

export function checkInstanceCount(instances: number, place: string): void {
  if (instances <= MAX_INSTANCES) return;
  throw new InputError(
    `${place}: ${formatCount(instances)} instances are past the limit of ${formatCount(MAX_INSTANCES)}.`,
  );
}

export function checkPlanSize({ algorithms, repeats }: Experiment, instances: number, place: string): void {
  if (instances === 0) throw new InputError(`${place}: the problem has nothing to solve.`);
  checkInstanceCount(instances, place);
  if (algorithms.length * instances * repeats <= MAX_RUNS) return;
  const product = [algorithms.length, instances, repeats].map(formatCount).join(' × ');
  throw new InputError(
    `${place}: algorithms × instances × repeats is ${product}, past the limit of ${formatCount(MAX_RUNS)} runs.`,
  );
}
