import { checkPuzzle, type Puzzle, type Rules } from '../rules.js';
import { type Solved, solveByBfs } from './bfs.js';
import { solveFast } from './fast.js';
import { checkLimit, fitsLimit } from './limits.js';

export const METHODS = ['fast', 'bfs'] as const;
export type Method = (typeof METHODS)[number];

export function withinLimit(puzzle: Puzzle, rules: Rules, method: Method): boolean {
  return fitsLimit(puzzle.numbers, rules, method);
}

/** The closest value by the fewest operations. Throws an InputError past the method's limit. */
export function solve(puzzle: Puzzle, rules: Rules, method: Method = 'fast'): Solved {
  checkPuzzle(puzzle, rules);
  checkLimit(puzzle.numbers, rules, method);
  return method === 'bfs' ? solveByBfs(puzzle, rules) : solveFast(puzzle, rules);
}
