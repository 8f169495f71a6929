import { InputError } from '../../../errors.js';
import type { Rules } from '../rules.js';
import { growthOf } from './hand.js';

/** The most solutions that are written out, and that are told apart to be counted. */
export const MAX_LISTED_SOLUTIONS = 250_000;
export const MAX_COUNTED_SOLUTIONS = 1_000_000;
/** The most joins of partial solutions made on the way. */
export const MAX_SOLUTION_STEPS = 20_000_000;

export class TooManySolutions extends InputError {}

type Job = 'fast' | 'bfs' | 'all';

/** The most numbers in a puzzle, and the words for what sets that limit. */
function limitOf(numbers: readonly number[], rules: Rules): Record<Job, number> & { where: string } {
  const product = numbers.reduce((bound, number) => bound * growthOf(number, rules), 1);
  const fractions = rules.values === 'rational';
  const fewPairs = rules.maxParentheses !== null;
  if (fractions && product >= 2 ** 53)
    return { fast: 6, bfs: 6, all: 6, where: ' with fractions and a product past 2^53' };
  if (product >= 2 ** 106) return { fast: 7, bfs: 6, all: 7, where: ' with a product past 2^106' };
  if (product >= 2 ** 53) return { fast: 8, bfs: 7, all: 7, where: ' with a product past 2^53' };
  if (rules.keepOrder) return { fast: 10, bfs: 7, all: 9, where: ' kept in order' };
  if (fractions && fewPairs)
    return { fast: 7, bfs: 6, all: 7, where: ' with fractions and a limit on parentheses' };
  if (fractions) return { fast: 8, bfs: 6, all: 7, where: ' with fractions' };
  if (fewPairs) return { fast: 8, bfs: 7, all: 8, where: ' with a limit on parentheses' };
  if (rules.values === 'integer') return { fast: 9, bfs: 7, all: 8, where: ' with negative steps' };
  return { fast: 10, bfs: 7, all: 8, where: '' };
}

const JOBS: Record<Job, string> = {
  fast: 'The exact solver takes',
  bfs: 'The bfs method takes',
  all: 'All solutions can be found for',
};

export function fitsLimit(numbers: readonly number[], rules: Rules, job: Job): boolean {
  return numbers.length <= limitOf(numbers, rules)[job];
}

export function checkLimit(numbers: readonly number[], rules: Rules, job: Job): void {
  if (fitsLimit(numbers, rules, job)) return;
  const limit = limitOf(numbers, rules);
  const fastOne =
    numbers.length <= limit.fast
      ? 'The fast method still finds the best answer, and evolve'
      : 'Use evolve, which';
  throw new InputError(
    `${JOBS[job]} at most ${limit[job]} numbers${limit.where}, not ${numbers.length}. ${fastOne} searches larger puzzles without a proof.`,
  );
}
