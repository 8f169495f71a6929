import { type Answer, toAnswer } from '../expression.js';
import type { Puzzle, Rules } from '../rules.js';
import { allSolutions, countSolutions, type Sameness } from './all-solutions.js';
import { type Method, solve } from './solve.js';

export interface SolveRequest {
  rules: Rules;
  method?: Method;
  /** Set where every exact solution is wanted. */
  all?: { same: Sameness; countOnly: boolean };
}

export interface SolveResult extends Puzzle {
  exact: boolean;
  best: Answer | null;
  count?: number;
  solutions?: Answer[];
}

function everySolution(puzzle: Puzzle, { rules, all }: SolveRequest): Partial<SolveResult> {
  if (!all) return {};
  if (all.countOnly) return { count: countSolutions(puzzle, rules, all.same) };
  const solutions = allSolutions(puzzle, rules, all.same).map((each) => toAnswer(each, puzzle.target));
  return { count: solutions.length, solutions };
}

export function resultOf(puzzle: Puzzle, request: SolveRequest): SolveResult {
  // Listing has the lower limit, so it goes first and refuses at once.
  const every = everySolution(puzzle, request);
  const expression = solve(puzzle, request.rules, request.method).best;
  const best = expression === null ? null : toAnswer(expression, puzzle.target);
  return { ...puzzle, exact: best?.distance === 0, best, ...every };
}
