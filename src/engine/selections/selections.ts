import { beats } from '../fitness.js';
import type { BuiltInContext, Selection, Standings } from '../operators.js';
import { fittest } from '../population.js';

interface SelectionOptions {
  tournament: number;
  truncation: number;
}

type BuiltIn = (context: BuiltInContext<SelectionOptions>) => Selection;

const TOURNAMENTS_AT_ONCE = 32;

function playTournaments({ errors, lengths }: Standings, entrants: Int32Array, winners: Int32Array): void {
  for (let index = 0; index < TOURNAMENTS_AT_ONCE; index++) {
    let winner = entrants[index];
    for (let seat = index + TOURNAMENTS_AT_ONCE; seat < entrants.length; seat += TOURNAMENTS_AT_ONCE) {
      const rival = entrants[seat];
      winner ^= (winner ^ rival) & -beats(errors[rival], lengths[rival], errors[winner], lengths[winner]);
    }
    winners[index] = winner;
  }
}

/** The best of a few members drawn with replacement. Playing many at once is twice as fast. */
const tournament: BuiltIn = ({ random, options }) => {
  const entrants = new Int32Array(TOURNAMENTS_AT_ONCE * options.tournament);
  const winners = new Int32Array(TOURNAMENTS_AT_ONCE);
  return (standings) => {
    let waiting = 0;
    return () => {
      if (waiting === 0) {
        random.fillBelow(entrants, standings.size);
        playTournaments(standings, entrants, winners);
        waiting = TOURNAMENTS_AT_ONCE;
      }
      return winners[--waiting];
    };
  };
};

/** Any member of the best share, each as likely as the next. */
const truncation: BuiltIn =
  ({ random, options }) =>
  (standings) => {
    const kept = fittest(standings, Math.ceil(standings.size * options.truncation));
    return () => random.pick(kept);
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
