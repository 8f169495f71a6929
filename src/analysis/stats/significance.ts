import { sum } from 'd3-array';
import jStat from 'jstat';

/** Further out, the normal tail is lost in rounding, and would come out as 0. */
const SMALLEST_P = 1e-15;

/** A two-sided p from the smaller of a statistic's two tails. */
export function twoSided(tail: number): number {
  return Math.min(Math.max(2 * tail, SMALLEST_P), 1);
}

/** A two-sided p for a rank sum this far from its mean, with the continuity correction. */
export function normalP(deviation: number, variance: number): number {
  return twoSided(jStat.normal.cdf((0.5 - Math.abs(deviation)) / Math.sqrt(variance), 0, 1));
}

/** The logarithm of the ways to choose so many of `count`. */
export function logChoose(count: number, chosen: number): number {
  return chosen < 0 || chosen > count ? -Infinity : jStat.combinationln(count, chosen);
}

export interface Significance {
  /** Two-sided. */
  p: number;
  /** 1 where the first of the two is ahead, -1 where the second is, and 0 for a tie. */
  direction: number;
}

/** Tables as likely as the observed one must count, whatever the rounding. */
const TOLERANCE = 1 + 1e-7;

/** The two-sided p of Fisher's exact test that two rates are equal: the chance of a table no likelier than this. */
export function fisher(aSuccesses: number, aTrials: number, bSuccesses: number, bTrials: number): number {
  const successes = aSuccesses + bSuccesses;
  const logTables = logChoose(aTrials + bTrials, successes);
  const chanceOf = (ofA: number): number =>
    Math.exp(logChoose(aTrials, ofA) + logChoose(bTrials, successes - ofA) - logTables);
  const observed = chanceOf(aSuccesses);
  let asRare = 0;
  let all = 0;
  for (let ofA = Math.max(successes - bTrials, 0); ofA <= Math.min(successes, aTrials); ofA++) {
    const chance = chanceOf(ofA);
    if (chance <= observed * TOLERANCE) asRare += chance;
    all += chance;
  }
  return twoSided(asRare / all / 2);
}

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

/** Holm's adjustment of a family of p-values, in their given order. */
export function holm(ps: readonly number[]): number[] {
  const adjusted = [...ps];
  let highest = 0;
  for (const [rank, index] of [...ps.keys()].sort((x, y) => ps[x] - ps[y]).entries()) {
    highest = Math.max(highest, Math.min((ps.length - rank) * ps[index], 1));
    adjusted[index] = highest;
  }
  return adjusted;
}
