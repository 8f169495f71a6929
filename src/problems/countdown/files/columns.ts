import { InputError, rethrowAt } from '../../../errors.js';
import { listNames, plainName, positionOf, quote } from '../../../tables/cells.js';
import { parseNumber, parseNumbers } from '../number-text.js';
import { checkPuzzle, defaultTarget, type Puzzle, type Rules } from '../rules.js';
import { parseTypedLine, type StatedPuzzle } from './typed-line.js';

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
  rules: Rules;
  answer?: string;
}

export type Row = PuzzleRow | { line: number; error: string };

/** A fault that one row shows and that all would have, so it ends the reading with one message. */
export class FileFault extends InputError {}

function usualTarget({ target, rules }: ReadOptions): number | undefined {
  return target ?? defaultTarget(rules);
}

function targetOf(entry: StatedPuzzle, options: ReadOptions): number {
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

function toPuzzle(given: StatedPuzzle, options: ReadOptions): Puzzle {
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
export function toRow(line: number, read: () => StatedPuzzle, options: ReadOptions): Row {
  try {
    const { answer, rules = options.rules, ...stated } = read();
    const puzzle = toPuzzle(stated, { ...options, rules });
    if (!options.answers || answer !== undefined) return { line, puzzle, rules, answer };
    throw new FileFault('Answers need a table with a header, or JSON, with a column such as "answer".');
  } catch (error) {
    if (error instanceof FileFault) rethrowAt(`line ${line}`, error);
    if (error instanceof InputError) return { line, error: error.message };
    throw error;
  }
}

// Where a file has several of these, the earlier one wins.
const NUMBERS_NAMES =
  'numbers nums selection tiles cards digits hand operands sourcenumbers source input inputs puzzle puzzles'.split(
    ' ',
  );
const TARGET_NAMES = 'target targets targetnumber targetvalue goal output total'.split(' ');
const ANSWER_NAMES =
  'answer response completion generation generations prediction solution expression equation output'.split(
    ' ',
  );
/** A whole step such as `5*8=40`, or an expression of three numbers. A date or a range is neither. */
const CALCULATION = /\d ?[-+*/] ?\d+ ?=|\d\)? ?[+*] ?\(?\d+\)? ?[-+*/]|\d\)? ?[-/] ?\(?\d+\)? ?[+*]/;
const NUMBERED_NAME = /^(?:n|no|num|number|tile|card|digit)(\d+)$/;

/** A key inside another, such as `metadata.numbers`, counts where no outer one has a usual name. */
function usualPosition(usual: string[], names: string[]): number {
  const among = (plainNames: string[]): number =>
    plainNames.indexOf(usual.find((name) => plainNames.includes(name)) ?? ' ');
  const outer = among(names.map(plainName));
  return outer >= 0 ? outer : among(names.map((name) => plainName(name.slice(name.lastIndexOf('.') + 1))));
}

function numbersPositions(names: string[], wanted: string | undefined): number[] {
  if (wanted !== undefined) {
    const whole = names.findIndex((name) => name.trim() === wanted.trim());
    return whole >= 0 ? [whole] : wanted.split(',').map((name) => positionOf(name, names));
  }
  const numbered = names
    .map((name, position) => ({ position, order: Number(NUMBERED_NAME.exec(plainName(name))?.[1]) }))
    .filter(({ order }) => order >= 0)
    .sort((a, b) => a.order - b.order);
  if (numbered.length > 1) return numbered.map(({ position }) => position);
  return [usualPosition(NUMBERS_NAMES, names)];
}

export function missingColumn(
  role: 'numbers' | 'target' | 'answer',
  names: string[],
  options: ReadOptions,
): InputError {
  const wanted = role === 'answer' ? options.answers?.column : options[`${role}Column`];
  const advice = {
    numbers: ' (numbersColumn in a config)',
    target: ' (targetColumn in a config), or take the last number with --target-last',
    answer: '',
  }[role];
  const listing = listNames(names);
  return new InputError(
    wanted === undefined
      ? `Found no ${role} column among ${listing}. Name it with --${role}-column${advice}.`
      : `There is no column ${quote(wanted)} among ${listing}.`,
  );
}

function spreadNumbers(cells: string[]): number[] {
  const filled = cells.slice(0, cells.findLastIndex((cell) => cell !== '') + 1);
  if (filled.includes('')) throw new InputError(`Number ${filled.indexOf('') + 1} is missing.`);
  return filled.map((cell, index) => parseNumber(cell, `Number ${index + 1}`));
}

/** Where a puzzle's parts stand among a table's columns or a JSON object's keys. */
export class Columns {
  readonly numbers = numbersPositions(this.names, this.options.numbersColumn);
  /** Whether any name stands for the numbers. */
  readonly holdPuzzles = !this.numbers.includes(-1);
  readonly target?: number;
  readonly answer?: number;
  private readonly rules?: number;

  constructor(
    readonly names: string[],
    private readonly options: ReadOptions,
  ) {
    const { answers, targetColumn, targetLast } = options;
    // `output` may hold the target or the answer, but not both.
    const named = answers?.column ? this.find(answers.column, []) : undefined;
    if (!targetLast) this.target = this.find(targetColumn, TARGET_NAMES, named);
    if (!answers) return;
    this.answer = this.find(answers.column, ANSWER_NAMES, this.target);
    this.rules = this.find(undefined, ['rules']);
  }

  /** Refuses columns that leave a part unknown, or a choice between two of one name. */
  check(): void {
    const { names, options, numbers, target, answer } = this;
    if (!this.holdPuzzles) throw missingColumn('numbers', names, options);
    const hasOtherTarget = options.targetLast || (this.rules ?? usualTarget(options)) !== undefined;
    if (target === undefined && (options.targetColumn !== undefined || !hasOtherTarget))
      throw missingColumn('target', names, options);
    if (options.answers && answer === undefined) throw missingColumn('answer', names, options);
    const rivals = names.filter((name, at) => at !== target && ANSWER_NAMES.includes(plainName(name)));
    if (answer !== undefined && options.answers?.column === undefined && rivals.length > 1) {
      options.warn?.(
        `Checking ${quote(names[answer])}. To check another of ${listNames(rivals)}, name it with --answer-column.`,
      );
    }
    for (const position of [...numbers, target, answer].filter((each) => each !== undefined)) {
      if (names.some((name, other) => other !== position && name.trim() === names[position].trim()))
        throw new InputError(`Two columns are named ${quote(names[position])}. Rename one.`);
    }
  }

  read(cellAt: (position: number) => string): StatedPuzzle {
    const textAt = (position?: number): string => (position === undefined ? '' : cellAt(position).trim());
    const [cells, target, game] = [this.numbers.map(textAt), textAt(this.target), textAt(this.rules)];
    const { answers, targetLast } = this.options;
    const rules = answers && game ? answers.rulesNamed(game) : this.options.rules;
    const stated = { rules, answer: answers && textAt(this.answer) };
    if (cells.length === 1 && this.target === undefined)
      return { ...stated, ...parseTypedLine(cells[0], rules) };
    const numbers = cells.length === 1 ? parseNumbers(cells[0], rules) : spreadNumbers(cells);
    if (CALCULATION.test(target)) {
      throw new FileFault(
        `The target's column holds a calculation, ${quote(target)}. If the target is the last of the numbers, add --target-last ("targetLast" in a config); else name its column with --target-column.`,
      );
    }
    if (target !== '') return { ...stated, numbers, target: parseNumber(target, 'The target') };
    if (targetLast || usualTarget({ ...this.options, rules }) !== undefined) return { ...stated, numbers };
    throw new InputError('The target is missing.');
  }

  private find(wanted: string | undefined, usual: string[], taken?: number): number | undefined {
    const free = this.names.map((name, position) => (position === taken ? '' : name));
    const position = wanted === undefined ? usualPosition(usual, free) : positionOf(wanted, this.names);
    return position < 0 ? undefined : position;
  }
}
