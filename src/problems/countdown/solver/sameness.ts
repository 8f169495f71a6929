import { Random } from '../../../engine/random.js';
import type { Operator } from '../rules.js';
import { commutes } from './subsets.js';

export const SAMENESS = ['algebra', 'symmetry', 'tree'] as const;
export type Sameness = (typeof SAMENESS)[number];

/** Sorts expressions into groups by a key that is built up along the tree. */
export interface Grouping<Key> {
  /** Whether every tree counts: those that multiply or divide by 1, and both `a + b` and `b + a`. */
  everyTree: boolean;
  ofNumber(number: number): Key;
  join(operator: Operator, left: Key, right: Key): Key;
}

/** The search meets each tree once, so any fresh key will do. */
function byTree(): Grouping<number> {
  let trees = 0;
  return { everyTree: true, ofNumber: () => trees++, join: () => trees++ };
}

function bySymmetry(): Grouping<string> {
  return {
    everyTree: false,
    ofNumber: String,
    join: (operator, left, right) =>
      commutes(operator) && right < left ? `${right} ${left}${operator}` : `${left} ${right}${operator}`,
  };
}

const PRIME = 2n ** 89n - 1n;

function inverseOf(residue: bigint): bigint {
  let [remainder, nextRemainder, factor, nextFactor] = [PRIME, residue, 0n, 1n];
  while (nextRemainder !== 0n) {
    const quotient = remainder / nextRemainder;
    [remainder, nextRemainder] = [nextRemainder, remainder - quotient * nextRemainder];
    [factor, nextFactor] = [nextFactor, factor - quotient * nextFactor];
  }
  return (factor + PRIME) % PRIME;
}

/**
 * A formula's key is its value at one random point, modulo a prime. Equal formulas always share it, and two
 * that differ do so with a chance below 2^-80.
 */
function byAlgebra(): Grouping<bigint> {
  const inverses = new Map<bigint, bigint>();
  return {
    everyTree: false,
    ofNumber(number) {
      const random = new Random(`variable ${number}`);
      const word = (): bigint => BigInt(random.int32() >>> 0);
      return ((word() << 64n) | (word() << 32n) | word()) % PRIME;
    },
    join(operator, left, right) {
      if (operator === '+') return (left + right) % PRIME;
      if (operator === '-') return (left + PRIME - right) % PRIME;
      if (operator === '*') return (left * right) % PRIME;
      const inverse = inverses.get(right) ?? inverseOf(right);
      inverses.set(right, inverse);
      return (left * inverse) % PRIME;
    },
  };
}

export function groupingFor(same: Sameness): Grouping<unknown> {
  return { algebra: byAlgebra, symmetry: bySymmetry, tree: byTree }[same]();
}
