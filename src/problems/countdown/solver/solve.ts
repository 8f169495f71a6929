import { InputError } from '../../../errors.js';
import { checkPuzzle, type Puzzle, type Rules } from '../rules.js';
import { type Solved, solveByBfs } from './bfs.js';

export const METHODS = ['fast', 'bfs'] as const;
export type Method = (typeof METHODS)[number];

export function withinLimit(puzzle: Puzzle, rules: Rules, _method: Method): boolean {
  return puzzle.numbers.length <= (rules.values === 'rational' ? 6 : 7);
}

/** The closest value by the fewest operations. Throws an InputError past the method's limit. */
export function solve(puzzle: Puzzle, rules: Rules, method: Method = 'fast'): Solved {
  checkPuzzle(puzzle, rules);
  if (!withinLimit(puzzle, rules, method)) {
    throw new InputError(`${puzzle.numbers.length} numbers are too many to solve exactly. Try evolve.`);
  }
  return solveByBfs(puzzle, rules);
}
