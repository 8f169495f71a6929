import { descending, sum } from 'd3-array';
import { Random } from '../../engine/random.js';

export type Interval = [low: number, high: number];
/** An end is null where it is unbounded. */
export type OpenInterval = [low: number | null, high: number | null];

/** Interpolated as R and NumPy do, and null where it falls among infinite values or there are none. */
export function finiteQuantile(sorted: ArrayLike<number>, share: number): number | null {
  const position = (sorted.length - 1) * share;
  const below = sorted[Math.floor(position)];
  const value = below + (sorted[Math.ceil(position)] - below) * (position % 1);
  return Number.isFinite(value) ? value : null;
}

const RESAMPLES = 1000;
/** So few instances say too little of their own spread, so their runs are resampled too. */
const FEW_INSTANCES = 10;

/** What some runs spent until they succeeded or ended, and how many succeeded. */
export interface RunCost {
  spent: number;
  successes: number;
}

/** What a run adds to the numerator of a ratio, and to its denominator. */
type Ratio<Run> = [numerator: (run: Run) => number, denominator: (run: Run) => number];

/** Numerators and denominators in turn. Drawing from objects would miss the cache on every draw. */
function packed<Run>(lists: Run[][], ratio: Ratio<Run>): Float64Array {
  return Float64Array.from(lists.flatMap((runs) => ratio.map((term) => sum(runs, term))));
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
  return denominator === 0 ? Infinity : numerator / denominator;
}

/**
 * The 95% percentile bootstrap interval of a ratio of sums, from each instance's runs. It resamples
 * instances, since runs on one instance are alike.
 */
function bootstrapInterval<Run>(instances: Run[][], ratio: Ratio<Run>): OpenInterval {
  const random = new Random('bootstrap');
  const singly = (runs: Run[]): Run[][] => runs.map((run) => [run]);
  const groups = (instances.length < FEW_INSTANCES ? instances.map(singly) : [instances]).map((lists) =>
    packed(lists, ratio),
  );
  const ratios = new Float64Array(RESAMPLES).map(() => resampled(groups, random)).sort();
  return [finiteQuantile(ratios, 0.025), finiteQuantile(ratios, 0.975)];
}

const Z_95 = 1.959963984540054;

/**
 * The 95% interval of a success rate, from whether each instance's runs succeeded. It covers the choice of
 * instances as well as of seeds. Resampling finds no spread where nearly all runs end alike, so it is never
 * narrower than Wilson's over the runs.
 */
export function rateInterval(instances: boolean[][]): Interval {
  const successes = sum(instances.flat(), Number);
  const trials = sum(instances, ({ length }) => length);
  const [low, high] = wilsonInterval(successes, trials);
  if (instances.length < 2 || successes === 0 || successes === trials) return [low, high];
  const successesFirst = instances.map((runs) => runs.toSorted(descending));
  const [resampledLow, resampledHigh] = bootstrapInterval(successesFirst, [Number, () => 1]);
  return [Math.min(low, resampledLow ?? 0), Math.max(high, resampledHigh ?? 1)];
}

/**
 * The same in one step, for the many points of a curve: Wilson's interval for as many independent runs as
 * would vary as much as these instances' rates do (Kish's effective sample size).
 */
export function clusteredInterval(instances: { successes: number; trials: number }[]): Interval {
  const trials = sum(instances, (one) => one.trials);
  const rate = sum(instances, (one) => one.successes) / trials;
  const squares = sum(instances, (one) => (one.successes - rate * one.trials) ** 2);
  const variance = squares / trials ** 2 / (1 - 1 / instances.length);
  const effective =
    instances.length > 1 && variance > 0 ? Math.min(trials, (rate * (1 - rate)) / variance) : trials;
  return wilsonInterval(rate * effective, effective);
}

/** The 95% Wilson score interval of a rate. With no trials, any rate is possible. */
export function wilsonInterval(successes: number, trials: number): Interval {
  const square = Z_95 * Z_95;
  const centre = (successes + square / 2) / (trials + square);
  const reach =
    (Z_95 * Math.sqrt((successes * (trials - successes)) / trials + square / 4)) / (trials + square);
  return [successes === 0 ? 0 : centre - reach, successes === trials ? 1 : centre + reach];
}

const FEWEST_RUNS = 5;

/** The expected running time: all that was spent, over the successes. Null with none. */
export function ertOf(runs: RunCost[]): number | null {
  const successes = sum(runs, (run) => run.successes);
  return successes === 0 ? null : sum(runs, (run) => run.spent) / successes;
}

/** The 95% interval of ERT, from each instance's runs. An end is null where resamples have no success. */
export function ertInterval(instances: RunCost[][]): OpenInterval | null {
  const runs = instances.flat();
  if (runs.length < FEWEST_RUNS || ertOf(runs) === null) return null;
  return bootstrapInterval(instances, [(run) => run.spent, (run) => run.successes]);
}
