import { z } from 'zod';
import { parseWith } from '../experiment/config/validate.js';
import { checkPuzzle, type Puzzle, type Rules } from '../problems/countdown/rules.js';

// Callers in plain JavaScript have no compiler to catch a wrong shape.

export const functionSchema = z.custom((value) => typeof value === 'function', 'it must be a function.');

const puzzleSchema = z.object({ numbers: z.array(z.number()), target: z.number() });

export function validPuzzle(given: unknown, rules: Rules): Puzzle {
  const puzzle = parseWith(puzzleSchema, given, 'puzzle');
  checkPuzzle(puzzle, rules);
  return puzzle;
}
