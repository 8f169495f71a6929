import { sum } from 'd3-array';
import { bootstrapInterval } from './bootstrap.js';

/** What some runs spent until they succeeded or ended, and how many succeeded. */
export interface Effort {
  spent: number;
  successes: number;
}

const FEWEST_RUNS = 5;

const spentBy = ({ spent }: Effort): number => spent;
const successesOf = ({ successes }: Effort): number => successes;

/** The expected running time: all that was spent, over the successes. Null with none. */
export function ertOf(runs: Effort[]): number | null {
  const successes = sum(runs, successesOf);
  return successes === 0 ? null : sum(runs, spentBy) / successes;
}

/** The 95% interval of ERT, from each instance's runs. An end is null where resamples have no success. */
export function ertInterval(instances: Effort[][]): [low: number | null, high: number | null] | null {
  const runs = instances.flat();
  if (runs.length < FEWEST_RUNS || ertOf(runs) === null) return null;
  return bootstrapInterval(instances, { numerator: spentBy, denominator: successesOf });
}
