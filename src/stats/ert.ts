import { Random } from '../engine/random.js';
import { finiteQuantile } from './quantile.js';

/** What some runs spent until they succeeded or ended, and how many succeeded. */
export interface Effort {
  spent: number;
  successes: number;
}

const RESAMPLES = 1000;
const FEWEST_RUNS = 5;
/** So few instances say too little of their own spread, so their runs are resampled too. */
const FEW_INSTANCES = 10;

function total(efforts: Effort[]): Effort {
  const sum = { spent: 0, successes: 0 };
  for (const { spent, successes } of efforts) {
    sum.spent += spent;
    sum.successes += successes;
  }
  return sum;
}

/** The expected running time: all that was spent, over the successes. Null with none. */
export function ertOf(runs: Effort[]): number | null {
  const { spent, successes } = total(runs);
  return successes === 0 ? null : spent / successes;
}

function resampled(efforts: Effort[], random: Random): Effort {
  let spent = 0;
  let successes = 0;
  for (let draw = 0; draw < efforts.length; draw++) {
    const effort = efforts[random.below(efforts.length)];
    spent += effort.spent;
    successes += effort.successes;
  }
  return { spent, successes };
}

/**
 * The 95% percentile bootstrap interval of ERT, from each instance's runs. It resamples instances, since
 * runs on one instance are alike. An end is null where resamples with no success leave it unbounded.
 */
export function ertInterval(instances: Effort[][]): [low: number | null, high: number | null] | null {
  const totals = instances.map(total);
  const runs = instances.reduce((count, { length }) => count + length, 0);
  if (runs < FEWEST_RUNS || ertOf(totals) === null) return null;
  const random = new Random('bootstrap');
  const erts = new Float64Array(RESAMPLES);
  for (let index = 0; index < RESAMPLES; index++) {
    const { spent, successes } =
      instances.length < FEW_INSTANCES
        ? total(instances.map(() => resampled(random.pick(instances), random)))
        : resampled(totals, random);
    erts[index] = successes === 0 ? Number.POSITIVE_INFINITY : spent / successes;
  }
  erts.sort();
  return [finiteQuantile(erts, 0.025), finiteQuantile(erts, 0.975)];
}
