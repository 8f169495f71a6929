import { solveExactly } from './exact.js';
import { type Answer, toAnswer } from './expression.js';
import type { Puzzle, Rules } from './rules.js';
import { withinLimit } from './solver/solve.js';

export interface Hint {
  /** The rules that had to change. */
  change: Partial<Pick<Rules, 'use' | 'values'>>;
  answer: Answer;
}

/** Exact answers that fractions or leaving numbers out would allow, as far as the solver can tell. */
export function hintsFor(puzzle: Puzzle, rules: Rules): Hint[] {
  const tryWith = (change: Hint['change']): Hint[] => {
    const looser = { ...rules, ...change };
    const best = withinLimit(puzzle, looser, 'fast') ? solveExactly(puzzle, looser).best : null;
    return best === null ? [] : [{ change, answer: toAnswer(best, puzzle.target) }];
  };
  const changes: Hint['change'][] = [];
  if (rules.use === 'all') changes.push({ use: 'any' });
  if (rules.values !== 'rational') changes.push({ values: 'rational' });
  const hints = changes.flatMap(tryWith);
  return hints.length === 0 && changes.length === 2 ? tryWith({ ...changes[0], ...changes[1] }) : hints;
}
