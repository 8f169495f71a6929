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
  return chosen < 0 || chosen > count ? Number.NEGATIVE_INFINITY : jStat.combinationln(count, chosen);
}

export interface Significance {
  /** Two-sided. */
  p: number;
  /** 1 where the first of the two is ahead, -1 where the second is, and 0 for a tie. */
  direction: number;
}
