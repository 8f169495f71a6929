import type { OperatorFactory, Selection } from './operators.js';
import { ranked } from './population.js';

export interface SelectionOptions {
  tournament: number;
  truncation: number;
}

type BuiltIn = OperatorFactory<Selection, SelectionOptions>;

/** The best of a few members drawn with replacement. */
const tournament: BuiltIn =
  ({ random, options: { tournament: entrants } }) =>
  (standings) =>
  () => {
    let winner = random.below(standings.size);
    for (let drawn = 1; drawn < entrants; drawn++) {
      const rival = random.below(standings.size);
      if (standings.isBetter(rival, winner)) winner = rival;
    }
    return winner;
  };

/** Any member of the best share, each as likely as the next. */
const truncation: BuiltIn =
  ({ random, options }) =>
  (standings) => {
    const order = ranked(standings);
    const kept = Math.ceil(standings.size * options.truncation);
    return () => order[random.below(kept)];
  };

/** Each member in proportion to 1 / (1 + error). */
const roulette: BuiltIn =
  ({ random }) =>
  ({ size, errors }) => {
    const cumulative = new Float64Array(size);
    let total = 0;
    for (let index = 0; index < size; index++) {
      total += 1 / (1 + errors[index]);
      cumulative[index] = total;
    }
    if (total === 0) return () => random.below(size);
    return () => random.weighted(cumulative);
  };

export const SELECTIONS = { tournament, truncation, roulette };
