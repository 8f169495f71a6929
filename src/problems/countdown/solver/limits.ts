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

interface Limit extends Record<Job, number> {
  where: string;
  applies(rules: Rules, product: number): boolean;
}

const hasFractions = (rules: Rules): boolean => rules.values === 'rational';
const limitsParentheses = (rules: Rules): boolean => rules.maxParentheses !== null;

/** The most numbers in a puzzle. The first row that applies decides. */
const LIMITS: Limit[] = [
  {
    where: ' with fractions and a product past 2^53',
    applies: (rules, product) => product >= 2 ** 53 && hasFractions(rules),
    fast: 6,
    bfs: 6,
    all: 6,
  },
  {
    where: ' with a product past 2^106',
    applies: (_, product) => product >= 2 ** 106,
    fast: 7,
    bfs: 6,
    all: 7,
  },
  {
    where: ' with a product past 2^53',
    applies: (_, product) => product >= 2 ** 53,
    fast: 8,
    bfs: 7,
    all: 7,
  },
  { where: ' kept in order', applies: (rules) => rules.keepOrder, fast: 10, bfs: 7, all: 9 },
  {
    where: ' with fractions and a limit on parentheses',
    applies: (rules) => hasFractions(rules) && limitsParentheses(rules),
    fast: 7,
    bfs: 6,
    all: 7,
  },
  { where: ' with fractions', applies: hasFractions, fast: 8, bfs: 6, all: 7 },
  { where: ' with a limit on parentheses', applies: limitsParentheses, fast: 8, bfs: 7, all: 8 },
  { where: ' with negative steps', applies: (rules) => rules.values === 'integer', fast: 9, bfs: 7, all: 8 },
  { where: '', applies: () => true, fast: 10, bfs: 7, all: 8 },
];

const JOBS: Record<Job, string> = {
  fast: 'The exact solver takes',
  bfs: 'The bfs method takes',
  all: 'All solutions can be found for',
};

function limitOf(numbers: readonly number[], rules: Rules): Limit {
  const product = numbers.reduce((bound, number) => bound * growthOf(number, rules), 1);
  return LIMITS.find((limit) => limit.applies(rules, product)) as Limit;
}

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
