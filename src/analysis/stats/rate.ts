import { sum } from 'd3-array';
import { bootstrapInterval } from './bootstrap.js';

const Z_95 = 1.959963984540054;

/** The runs on one instance. */
export interface Tally {
  successes: number;
  trials: number;
}

/**
 * The 95% interval of a success rate, covering the choice of instances as well as of seeds. Resampling
 * finds no spread where nearly all runs end alike, so it is never narrower than Wilson's over the runs.
 */
export function rateInterval(instances: Tally[]): [low: number, high: number] {
  const successes = sum(instances, (tally) => tally.successes);
  const trials = sum(instances, (tally) => tally.trials);
  const [low, high] = wilsonInterval(successes, trials);
  if (instances.length < 2 || successes === 0 || successes === trials) return [low, high];
  const [resampledLow, resampledHigh] = bootstrapInterval(
    instances.map((tally) => Array.from({ length: tally.trials }, (_, run) => Number(run < tally.successes))),
    { numerator: (succeeded) => succeeded, denominator: () => 1 },
  );
  return [Math.min(low, resampledLow ?? 0), Math.max(high, resampledHigh ?? 1)];
}

/** The 95% Wilson score interval of a rate. With no trials, any rate is possible. */
export function wilsonInterval(successes: number, trials: number): [low: number, high: number] {
  const square = Z_95 * Z_95;
  const centre = (successes + square / 2) / (trials + square);
  const reach =
    (Z_95 * Math.sqrt((successes * (trials - successes)) / trials + square / 4)) / (trials + square);
  return [successes === 0 ? 0 : centre - reach, successes === trials ? 1 : centre + reach];
}
