import { CaseFilter } from './case-filter.js';
import { groupByErrors } from './case-groups.js';
import { EpsilonFilter } from './epsilon-filter.js';
import type { BuiltInSelection } from './selection.js';

function filtering(Filter: typeof CaseFilter | typeof EpsilonFilter): BuiltInSelection {
  return ({ random, options }) =>
    (standings) => {
      const { cases, lengths, size } = standings;
      const groups = cases ? groupByErrors(standings, cases) : [];
      // No member is legal.
      if (!cases || groups.length === 0) return () => random.below(size);
      const shortest = (members: number[]): number[] => {
        if (members.length === 1 || !options.preferShorter) return members;
        const least = members.reduce((length, member) => Math.min(length, lengths[member]), Infinity);
        return members.filter((member) => lengths[member] === least);
      };
      const filter = new Filter(cases, groups);
      return () => random.pick(shortest(filter.survivors(random)));
    };
}

/** Takes the cases in a random order, and keeps the candidates with the least error on each. */
export const lexicase = filtering(CaseFilter);

/** Also keeps those within the population's median absolute deviation on the case: the semi-dynamic form. */
export const epsilonLexicase = filtering(EpsilonFilter);
