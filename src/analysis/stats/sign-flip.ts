import { sum } from 'd3-array';
import { normalP, type Significance, twoSided } from './distributions.js';
import { tieGroups } from './ranks.js';

const MOST_FOR_EXACT = 50;

/** How many ways of signing these sizes give a sum of the positive ones up to `limit`. */
function signingsUpTo(sizes: number[], limit: number): number {
  const ways = new Float64Array(limit + 1);
  ways[0] = 1;
  for (const size of sizes) {
    for (let total = limit; total >= size; total--) ways[total] += ways[total - size];
  }
  return sum(ways);
}

/**
 * The paired permutation test of whole differences: how rare their sum would be if each were as likely
 * to have the other sign. It is exact for small samples. `step` is the sum's unit, for the continuity
 * correction of large ones. On differences of 1 and -1 it is McNemar's test.
 */
export function signFlip(differences: readonly number[], step = 1): Significance {
  const sizes = differences.filter((difference) => difference !== 0).map(Math.abs);
  const lead = sum(differences);
  const p =
    sizes.length <= MOST_FOR_EXACT
      ? twoSided(signingsUpTo(sizes, (sum(sizes) - Math.abs(lead)) / 2) / 2 ** sizes.length)
      : normalP(
          lead / (2 * step),
          sum(sizes, (size) => (size / (2 * step)) ** 2),
        );
  return { p, direction: Math.sign(lead) };
}

/** The lowest p that so many differences can give, here or in Wilcoxon's test. */
export function lowestPairedP(count: number): number {
  return twoSided(2 ** -count);
}

/** Wilcoxon's signed-rank test: the sign-flip test of the differences' ranks. Zeros are dropped. */
export function wilcoxon(differences: readonly number[]): Significance {
  const positive = new Float64Array(differences.filter((difference) => difference > 0)).sort();
  const negative = new Float64Array(differences.filter((difference) => difference < 0).map(Math.abs)).sort();
  const doubleRanks = tieGroups(positive, negative).flatMap(({ size, fromFirst, doubleRank }) =>
    Array.from({ length: size }, (_, member) => (member < fromFirst ? doubleRank : -doubleRank)),
  );
  return signFlip(doubleRanks, 2);
}
