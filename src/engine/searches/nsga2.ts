import { bisector } from 'd3-array';
import { BREEDING, describeSearch } from '../descriptors.js';
import type { Standings } from '../standings.js';
import { competeWithParents, muPlusLambda } from './mu-plus-lambda.js';

interface ParetoRanks {
  /**
   * 0 for a member that none beats on both error and length. Further copies of a point follow all distinct
   * points, second copies before third ones, or single leaves would fill the population. Illegal members come last.
   */
  ranks: Float64Array;
  /** How far apart a member's neighbours in its front are; Infinity at the ends. */
  crowding: Float64Array;
}

/** With two objectives, one sort and a search among the fronts' last members find every rank. */
export function paretoRanks({ size, errors, lengths }: Standings): ParetoRanks {
  const ranks = new Float64Array(size).fill(size * size);
  const crowding = new Float64Array(size);
  const legal = Array.from(ranks.keys()).filter((member) => errors[member] < Infinity);
  legal.sort((a, b) => lengths[a] - lengths[b] || errors[a] - errors[b]);
  const fronts: number[][] = [];
  const byLeastError = bisector((front: number[]) => errors[front[front.length - 1]]);
  for (const [place, member] of legal.entries()) {
    const previous = legal[place - 1];
    if (place > 0 && errors[previous] === errors[member] && lengths[previous] === lengths[member]) {
      ranks[member] = ranks[previous] + size;
      continue;
    }
    const rank = byLeastError.right(fronts, errors[member]);
    ranks[member] = rank;
    fronts[rank] ??= [];
    fronts[rank].push(member);
  }
  for (const front of fronts) {
    const [first, last] = [front[0], front[front.length - 1]];
    for (const objective of [errors, lengths]) {
      const range = objective[last] - objective[first] || 1;
      for (let place = 1; place < front.length - 1; place++) {
        crowding[front[place]] += (objective[front[place + 1]] - objective[front[place - 1]]) / range;
      }
    }
    crowding[first] = crowding[last] = Infinity;
  }
  return { ranks, crowding };
}

/** Below 0 if the first member is in a better front, or is less crowded in the same. */
function crowdedOrder(standings: Standings): (member: number, other: number) => number {
  const { ranks, crowding } = paretoRanks(standings);
  return (a, b) =>
    ranks[a] - ranks[b] || Number(crowding[a] < crowding[b]) - Number(crowding[a] > crowding[b]);
}

/** NSGA-II on error and length, with parents from tournaments of two. */
export const nsga2 = describeSearch({
  label: 'NSGA-II',
  options: muPlusLambda.options,
  reads: BREEDING,
  keepsFront: true,
  run: (context) =>
    competeWithParents(context, {
      selection(standings) {
        const order = crowdedOrder(standings);
        return () => {
          const first = context.random.below(standings.size);
          const second = context.random.below(standings.size);
          return order(first, second) <= 0 ? first : second;
        };
      },
      survival: (standings, count) =>
        [...Array(standings.size).keys()].sort(crowdedOrder(standings)).slice(0, count),
    }),
});
