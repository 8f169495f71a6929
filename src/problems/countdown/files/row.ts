import { InputError, rethrowAt } from '../../../errors.js';
import { checkPuzzle, defaultTarget, type Puzzle, type Rules } from '../rules.js';

export interface ReadOptions {
  rules: Rules;
  /** The user's, for rows that have none of their own. The rules may have a default too. */
  target?: number;
  /** A row's last number is its target. */
  targetLast?: boolean;
  /** One name, or several split by commas. */
  numbersColumn?: string;
  targetColumn?: string;
  maxNumbers?: number;
  /** Set where each row has an answer to check, and perhaps the name of its own rules. */
  answers?: { column?: string; rulesNamed(name: string): Rules };
  warn?(message: string): void;
}

export interface PuzzleRow {
  line: number;
  puzzle: Puzzle;
  answer?: string;
  rules?: Rules;
}

export type Row = PuzzleRow | { line: number; error: string };

/** What a row says, before the options and the rules have their say. */
export interface Entry {
  numbers: number[];
  target?: number;
  /** Nothing but its place, after the numbers in a table with no header, says that it is the target. */
  isUnnamed?: boolean;
  answer?: string;
  rules?: Rules;
}

/** A fault that one row shows and that all would have, so it ends the reading with one message. */
export class FileFault extends InputError {}

export function usualTarget({ target, rules }: ReadOptions): number | undefined {
  return target ?? defaultTarget(rules);
}

function targetOf(entry: Entry, options: ReadOptions): number {
  const usual = usualTarget(options);
  const { target = usual } = entry;
  if (target === undefined) {
    throw new InputError(
      'No target is marked. Mark it as in "3 75 2 4 1 1 -> 888", put it in a column named "target", give one for all rows with --target, or take the last number with --target-last.',
    );
  }
  if (!entry.isUnnamed || usual === undefined || target === usual || options.targetLast) return target;
  if (options.target !== undefined) {
    throw new InputError(
      `Two targets disagree: the row ends in ${target}, and --target is ${usual}. Drop --target, or add a header that names the columns, such as "numbers" and "count".`,
    );
  }
  options.warn?.(
    `The last column is taken for the target, in place of ${usual}. If it is none, add a header that names the columns.`,
  );
  return target;
}

function toPuzzle(given: Entry, options: ReadOptions): Puzzle {
  const takesLast = options.targetLast && given.target === undefined;
  const entry = takesLast ? { numbers: given.numbers.slice(0, -1), target: given.numbers.at(-1) } : given;
  const { numbers } = entry;
  if (numbers.length === 0) throw new InputError('The numbers are missing.');
  const puzzle = { numbers, target: targetOf(entry, options) };
  if (numbers.length > (options.maxNumbers ?? Infinity)) {
    throw new InputError(`There are ${numbers.length} numbers, and the limit is ${options.maxNumbers}.`);
  }
  checkPuzzle(puzzle, options.rules);
  return puzzle;
}

/** Bad input spoils its own row and no other. */
export function toRow(line: number, read: () => Entry, options: ReadOptions): Row {
  try {
    const entry = read();
    const { answer, rules } = entry;
    const puzzle = toPuzzle(entry, rules ? { ...options, rules } : options);
    if (!options.answers) return { line, puzzle };
    if (answer !== undefined) return { line, puzzle, answer, rules };
    throw new FileFault('Answers need a table with a header, or JSON, with a column such as "answer".');
  } catch (error) {
    if (error instanceof FileFault) rethrowAt(`line ${line}`, error);
    if (error instanceof InputError) return { line, error: error.message };
    throw error;
  }
}
