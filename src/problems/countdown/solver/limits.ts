import { InputError } from '../../../errors.js';
import type { Rules } from '../rules.js';
import { growthOf } from './hand.js';

/** The most solutions that are listed, and the most joins of partial solutions made on the way. */
export const MAX_SOLUTIONS = 1_000_000;
export const MAX_SOLUTION_STEPS = 20_000_000;

type Job = 'fast' | 'bfs' | 'all';

/** The most numbers in a puzzle. The first row that applies decides. */
const LIMITS: ({ where: string; applies(rules: Rules, huge: boolean): boolean } & Record<Job, number>)[] = [
  {
    where: ' with fractions and products past 2^53',
    applies: (rules, huge) => huge && rules.values === 'rational',
    fast: 6,
    bfs: 6,
    all: 6,
  },
  { where: ' with products past 2^53', applies: (_, huge) => huge, fast: 8, bfs: 7, all: 7 },
  { where: ' kept in order', applies: (rules) => rules.keepOrder, fast: 10, bfs: 7, all: 9 },
  { where: ' with fractions', applies: (rules) => rules.values === 'rational', fast: 8, bfs: 6, all: 7 },
  {
    where: ' with a limit on parentheses',
    applies: (rules) => rules.maxParentheses !== null,
    fast: 8,
    bfs: 7,
    all: 8,
  },
  { where: ' with negative steps', applies: (rules) => rules.values === 'integer', fast: 9, bfs: 7, all: 8 },
  { where: '', applies: () => true, fast: 10, bfs: 7, all: 8 },
];

const JOBS: Record<Job, string> = {
  fast: 'The exact solver takes',
  bfs: 'The bfs method takes',
  all: 'All solutions can be found for',
};

function limitOf(numbers: readonly number[], rules: Rules): (typeof LIMITS)[number] {
  const huge =
    numbers.reduce((bound, number) => bound * growthOf(number, rules), 1) > Number.MAX_SAFE_INTEGER;
  return LIMITS.find((limit) => limit.applies(rules, huge)) as (typeof LIMITS)[number];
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
