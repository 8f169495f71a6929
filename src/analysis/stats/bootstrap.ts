import { Random } from '../../engine/random.js';
import { finiteQuantile } from './quantile.js';

const RESAMPLES = 1000;
/** So few instances say too little of their own spread, so their runs are resampled too. */
const FEW_INSTANCES = 10;

/** What each run adds to the two sums of a ratio. */
export interface Ratio<Run> {
  numerator(run: Run): number;
  denominator(run: Run): number;
}

/** Numerators and denominators in turn. Drawing from objects would miss the cache on every draw. */
function packed<Run>(lists: Run[][], { numerator, denominator }: Ratio<Run>): Float64Array {
  const pairs = new Float64Array(2 * lists.length);
  for (const [index, runs] of lists.entries()) {
    for (const run of runs) {
      pairs[2 * index] += numerator(run);
      pairs[2 * index + 1] += denominator(run);
    }
  }
  return pairs;
}

/** The ratio in one resample, with replacement, of the groups and then of the pairs in each. */
function resampled(groups: Float64Array[], random: Random): number {
  let numerator = 0;
  let denominator = 0;
  for (let group = 0; group < groups.length; group++) {
    const pairs = groups[random.below(groups.length)];
    const count = pairs.length / 2;
    for (let draw = 0; draw < count; draw++) {
      const at = 2 * random.below(count);
      numerator += pairs[at];
      denominator += pairs[at + 1];
    }
  }
  return denominator === 0 ? Number.POSITIVE_INFINITY : numerator / denominator;
}

/**
 * The 95% percentile bootstrap interval of a ratio of sums, from each instance's runs. It resamples
 * instances, since runs on one instance are alike. An end is null where it is unbounded.
 */
export function bootstrapInterval<Run>(
  instances: Run[][],
  ratio: Ratio<Run>,
): [low: number | null, high: number | null] {
  const random = new Random('bootstrap');
  const singly = (runs: Run[]): Run[][] => runs.map((run) => [run]);
  const groups = (instances.length < FEW_INSTANCES ? instances.map(singly) : [instances]).map((lists) =>
    packed(lists, ratio),
  );
  const ratios = new Float64Array(RESAMPLES).map(() => resampled(groups, random)).sort();
  return [finiteQuantile(ratios, 0.025), finiteQuantile(ratios, 0.975)];
}
