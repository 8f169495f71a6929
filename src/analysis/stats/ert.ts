import { Random } from '../../engine/random.js';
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

/** Spent and successes in turn. Drawing from objects would miss the cache on every draw. */
function packed(efforts: Effort[]): Float64Array {
  const pairs = new Float64Array(2 * efforts.length);
  for (const [index, { spent, successes }] of efforts.entries()) {
    pairs[2 * index] = spent;
    pairs[2 * index + 1] = successes;
  }
  return pairs;
}

/** The ERT of one resample, with replacement, of the groups and then of the pairs in each. */
function resampledErt(groups: Float64Array[], random: Random): number {
  let spent = 0;
  let successes = 0;
  for (let group = 0; group < groups.length; group++) {
    const pairs = groups[random.below(groups.length)];
    const count = pairs.length / 2;
    for (let draw = 0; draw < count; draw++) {
      const at = 2 * random.below(count);
      spent += pairs[at];
      successes += pairs[at + 1];
    }
  }
  return successes === 0 ? Number.POSITIVE_INFINITY : spent / successes;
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
  const groups = instances.length < FEW_INSTANCES ? instances.map(packed) : [packed(totals)];
  const erts = new Float64Array(RESAMPLES).map(() => resampledErt(groups, random)).sort();
  return [finiteQuantile(erts, 0.025), finiteQuantile(erts, 0.975)];
}
