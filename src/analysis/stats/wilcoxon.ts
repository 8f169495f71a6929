import { normalP, twoSided } from './distributions.js';
import { doubleRankSum, type TieGroup, tieGroups, tieTerm } from './ranks.js';

const MOST_FOR_EXACT = 50;

/** How many ways of signing the ranks give a sum of positive ones up to `limit`. */
function signingsUpTo(groups: TieGroup[], limit: number): number {
  const ways = new Float64Array(limit + 1);
  ways[0] = 1;
  for (const { size, doubleRank } of groups) {
    for (let member = 0; member < size; member++) {
      for (let sum = limit; sum >= doubleRank; sum--) ways[sum] += ways[sum - doubleRank];
    }
  }
  return ways.reduce((total, count) => total + count);
}

/**
 * Wilcoxon's signed-rank test, two-sided. Zeros are dropped. It is exact, ties included, for small samples.
 * `direction` is 1 where the positive differences outrank the negative ones, and -1 the other way.
 */
export function wilcoxon(differences: readonly number[]): { p: number; direction: number } {
  const positive = new Float64Array(differences.filter((difference) => difference > 0)).sort();
  const negative = new Float64Array(differences.filter((difference) => difference < 0).map(Math.abs)).sort();
  const count = positive.length + negative.length;
  const groups = tieGroups(positive, negative);
  const ofPositive = doubleRankSum(groups);
  const ofNegative = count * (count + 1) - ofPositive;
  const p =
    count <= MOST_FOR_EXACT
      ? twoSided(signingsUpTo(groups, Math.min(ofPositive, ofNegative)) / 2 ** count)
      : normalP(
          (ofPositive - ofNegative) / 4,
          (count * (count + 1) * (2 * count + 1)) / 24 - tieTerm(groups) / 48,
        );
  return { p, direction: Math.sign(ofPositive - ofNegative) };
}

/** The lowest p that so many differences can give. */
export function lowestWilcoxonP(count: number): number {
  return twoSided(2 ** -count);
}
