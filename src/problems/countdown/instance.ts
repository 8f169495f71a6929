import type { Instance } from '../problem.js';
import { shortDigest } from '../short-digest.js';
import type { Puzzle, Rules } from './rules.js';

export interface PuzzleInstance extends Instance, Puzzle {}

const LONGEST_LISTING = 32;

/** The numbers in the one order that all equal puzzles share. */
export function canonicalNumbers(numbers: readonly number[], rules: Rules): number[] {
  return rules.keepOrder ? [...numbers] : numbers.toSorted((a, b) => a - b);
}

/** Its id reads `1-1-2-3-4-75_888`; a long list of numbers shrinks to its count and a 64-bit digest. */
export function toInstance(puzzle: Puzzle, rules: Rules): PuzzleInstance {
  const numbers = canonicalNumbers(puzzle.numbers, rules);
  const listing = numbers.join('-');
  const name = listing.length <= LONGEST_LISTING ? listing : `${numbers.length}n-${shortDigest(listing)}`;
  return { id: `${name}_${puzzle.target}`, numbers, target: puzzle.target };
}
