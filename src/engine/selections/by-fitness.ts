import { cumsum, range } from 'd3-array';
import { describeSelection, option, real, share, whole } from '../descriptors.js';
import { beats, fittest, type Standings } from '../standings.js';

const TOURNAMENTS_AT_ONCE = 32;

/** `lengthMask` is 0 where length breaks no tie. */
function playTournaments(
  { errors, lengths }: Standings,
  lengthMask: number,
  entrants: Int32Array,
  winners: Int32Array,
): void {
  for (let index = 0; index < TOURNAMENTS_AT_ONCE; index++) {
    let winner = entrants[index];
    for (let seat = index + TOURNAMENTS_AT_ONCE; seat < entrants.length; seat += TOURNAMENTS_AT_ONCE) {
      const rival = entrants[seat];
      const wins = beats(errors[rival], lengths[rival], errors[winner], lengths[winner] & lengthMask);
      winner ^= (winner ^ rival) & -wins;
    }
    winners[index] = winner;
  }
}

/** The best of a few members drawn with replacement. Playing many at once is twice as fast. */
export const tournament = describeSelection({
  options: {
    tournament: option(whole(1, 1000), 3, 'Programs drawn for each tournament.', {
      label: 'Tournament size',
    }),
  },
  create({ random, options }) {
    const entrants = new Int32Array(TOURNAMENTS_AT_ONCE * options.tournament);
    const winners = new Int32Array(TOURNAMENTS_AT_ONCE);
    const lengthMask = options.preferShorter ? -1 : 0;
    return (standings) => {
      let waiting = 0;
      return () => {
        if (waiting === 0) {
          random.fillBelow(entrants, standings.size);
          playTournaments(standings, lengthMask, entrants, winners);
          waiting = TOURNAMENTS_AT_ONCE;
        }
        return winners[--waiting];
      };
    };
  },
});

/** Of two tournaments' winners, the shorter with the chance `parsimony` / 2. */
export const doubleTournament = describeSelection({
  options: {
    ...tournament.options,
    parsimony: option(
      real(1, 2),
      1.4,
      'Twice the chance that a double tournament takes the shorter program.',
    ),
  },
  create(context) {
    const { random, options } = context;
    const byFitness = tournament.create(context);
    return (standings) => {
      const qualify = byFitness(standings);
      return () => {
        const [first, second] = [qualify(), qualify()];
        const secondIsShorter = standings.lengths[second] < standings.lengths[first];
        return secondIsShorter === random.chance(options.parsimony / 2) ? second : first;
      };
    };
  },
});

/** Any member of the best share, each as likely as the next. */
export const truncation = describeSelection({
  options: { truncation: option(share, 0.2, 'The best share of programs, from which truncation draws.') },
  create:
    ({ random, options }) =>
    (standings) => {
      const kept = fittest(standings, Math.ceil(standings.size * options.truncation));
      return () => random.pick(kept);
    },
});

/** Each member in proportion to 1 / (1 + error). */
export const roulette = describeSelection({
  options: {},
  create:
    ({ random }) =>
    ({ size, errors }) => {
      const cumulative = cumsum(range(size), (member) => 1 / (1 + errors[member]));
      if (cumulative[size - 1] === 0) return () => random.below(size);
      return () => random.weighted(cumulative);
    },
});
