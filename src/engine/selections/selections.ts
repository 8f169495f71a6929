import { fittest } from '../standings.js';
import { epsilonLexicase, lexicase } from './lexicase.js';
import type { BuiltInSelection } from './selection.js';
import { doubleTournament, tournament } from './tournament.js';

/** Any member of the best share, each as likely as the next. */
const truncation: BuiltInSelection =
  ({ random, options }) =>
  (standings) => {
    const kept = fittest(standings, Math.ceil(standings.size * options.truncation));
    return () => random.pick(kept);
  };

/** Each member in proportion to 1 / (1 + error). */
const roulette: BuiltInSelection =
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

export const SELECTIONS = {
  tournament,
  truncation,
  roulette,
  lexicase,
  'epsilon-lexicase': epsilonLexicase,
  'double-tournament': doubleTournament,
};
