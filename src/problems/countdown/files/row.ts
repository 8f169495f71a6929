import { InputError } from '../../../errors.js';
import { checkPuzzle, type Puzzle, type Rules } from '../rules.js';

export interface ReadOptions {
  rules: Rules;
  /** For rows that have none of their own. */
  target?: number;
  /** One name, or several split by commas. */
  numbersColumn?: string;
  targetColumn?: string;
  maxNumbers?: number;
}

export type Row = { line: number; puzzle: Puzzle } | { line: number; error: string };

/** What a row says, before the options and the rules have their say. */
export interface Entry {
  numbers: number[];
  target?: number;
}

function toPuzzle(entry: Entry, options: ReadOptions): Puzzle {
  const { numbers, target = options.target } = entry;
  if (numbers.length === 0) throw new InputError('The numbers are missing.');
  if (target === undefined) {
    throw new InputError(
      'No target is marked. Mark it as in "3 75 2 4 1 1 -> 888", put it in a column named "target", or give one for all rows with --target.',
    );
  }
  if (numbers.length > (options.maxNumbers ?? Infinity)) {
    throw new InputError(`There are ${numbers.length} numbers, and the limit is ${options.maxNumbers}.`);
  }
  const puzzle = { numbers, target };
  checkPuzzle(puzzle, options.rules);
  return puzzle;
}

/** Bad input spoils its own row and no other. */
export function toRow(line: number, read: () => Entry, options: ReadOptions): Row {
  try {
    return { line, puzzle: toPuzzle(read(), options) };
  } catch (error) {
    if (error instanceof InputError) return { line, error: error.message };
    throw error;
  }
}
