import type { GroundTruth } from '../problem.js';
import { type Answer, toAnswer } from './expression.js';
import type { Puzzle, Rules } from './rules.js';
import { solve, withinLimit } from './solver/solve.js';

export function provePuzzle(puzzle: Puzzle, rules: Rules): GroundTruth<Answer> {
  const method = (['bfs', 'fast'] as const).find((candidate) => withinLimit(puzzle, rules, candidate));
  if (method === undefined) return { optimum: null, goal: { error: 0, length: null }, solver: null };
  const start = performance.now();
  const { best, expressions } = solve(puzzle, rules, method);
  const solver = { method, expressions, timing: { ms: performance.now() - start } };
  const optimum = best === null ? null : toAnswer(best, puzzle.target);
  return { optimum, goal: { error: optimum?.distance ?? null, length: optimum?.operations ?? null }, solver };
}
