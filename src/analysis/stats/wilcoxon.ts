import type { Significance } from './distributions.js';
import { tieGroups } from './ranks.js';
import { signFlip } from './sign-flip.js';

/** Wilcoxon's signed-rank test: the sign-flip test of the differences' ranks. Zeros are dropped. */
export function wilcoxon(differences: readonly number[]): Significance {
  const positive = new Float64Array(differences.filter((difference) => difference > 0)).sort();
  const negative = new Float64Array(differences.filter((difference) => difference < 0).map(Math.abs)).sort();
  const doubleRanks = tieGroups(positive, negative).flatMap(({ size, fromFirst, doubleRank }) =>
    Array.from({ length: size }, (_, member) => (member < fromFirst ? doubleRank : -doubleRank)),
  );
  return signFlip(doubleRanks, 2);
}
