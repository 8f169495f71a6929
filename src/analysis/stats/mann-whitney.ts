import { logChoose, normalP, twoSided } from './distributions.js';
import { doubleRankSum, type TieGroup, tieGroups, tieTerm } from './ranks.js';

const MOST_FOR_EXACT = 40;

/** `ways[k][sum]`: in how many ways k of these values have that sum of double ranks. */
function subsetSums(groups: TieGroup[], most: number): Float64Array[] {
  const ranks = groups.flatMap(({ size, doubleRank }) => Array<number>(size).fill(doubleRank));
  const highest = ranks.at(-1) ?? 0;
  const ways = Array.from(
    { length: Math.min(most, ranks.length) + 1 },
    (_, k) => new Float64Array(k * highest + 1),
  );
  ways[0][0] = 1;
  for (const [index, rank] of ranks.entries()) {
    for (let k = Math.min(index + 1, most); k > 0; k--) {
      const [from, to] = [ways[k - 1], ways[k]];
      for (let sum = k * (k - 1); sum <= (k - 1) * rank; sum++) to[sum + rank] += from[sum];
    }
  }
  return ways;
}

/** Counts every way to deal the ranks. The last group, often all the failed runs, is counted in one step. */
function exactP(groups: TieGroup[], firstCount: number, total: number): number {
  const last = groups[groups.length - 1];
  const observed = doubleRankSum(groups);
  let atMost = 0;
  let atLeast = 0;
  let all = 0;
  for (const [k, ways] of subsetSums(groups.slice(0, -1), firstCount).entries()) {
    const weight = Math.exp(logChoose(last.size, firstCount - k) - logChoose(total, firstCount));
    const matching = observed - (firstCount - k) * last.doubleRank;
    for (let sum = 0; sum < ways.length; sum++) {
      const chance = ways[sum] * weight;
      if (sum <= matching) atMost += chance;
      if (sum >= matching) atLeast += chance;
      all += chance;
    }
  }
  return twoSided(Math.min(atMost, atLeast) / all);
}

/**
 * The two-sided p of the Mann-Whitney test on two sorted samples. It is exact, ties included, where few
 * values differ from the highest or from the lowest, for there the normal approximation is too eager.
 */
export function mannWhitney(a: ArrayLike<number>, b: ArrayLike<number>): number {
  const total = a.length + b.length;
  const groups = tieGroups(a, b);
  if (total - groups[groups.length - 1].size <= MOST_FOR_EXACT) return exactP(groups, a.length, total);
  if (total - groups[0].size <= MOST_FOR_EXACT) {
    const mirrored = groups.map((group) => ({ ...group, doubleRank: 2 * (total + 1) - group.doubleRank }));
    return exactP(mirrored.reverse(), a.length, total);
  }
  const variance = ((a.length * b.length) / 12) * (total + 1 - tieTerm(groups) / (total * (total - 1)));
  return normalP((doubleRankSum(groups) - a.length * (total + 1)) / 2, variance);
}

/** The lowest p that samples of these sizes can give. */
export function lowestMannWhitneyP(aCount: number, bCount: number): number {
  return twoSided(Math.exp(-logChoose(aCount + bCount, aCount)));
}
