import { InputError } from '../../errors.js';
import { formatCount } from '../../format.js';
import type { Instance } from '../../problems/problem.js';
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

/** A run's id joins two names with a slash, so "a" on "b/c" would share its id and its seed with "a/b" on "c". */
export function checkRunIds({ algorithms }: Experiment, instances: readonly Instance[], place: string): void {
  const names = new Set(algorithms.map(({ name }) => name));
  const ids = new Set(instances.map(({ id }) => id));
  for (const longer of names) {
    for (const { index } of longer.matchAll(/\//g)) {
      const [shorter, rest] = [longer.slice(0, index), longer.slice(index + 1)];
      const clash = names.has(shorter) && instances.find(({ id }) => ids.has(`${rest}/${id}`));
      if (!clash) continue;
      throw new InputError(
        `${place}: the runs of "${shorter}" on "${rest}/${clash.id}" and of "${longer}" on "${clash.id}" would have the same ids. Rename one of the algorithms.`,
      );
    }
  }
}
