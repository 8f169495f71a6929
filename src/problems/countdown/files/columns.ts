import { InputError } from '../../../errors.js';
import { listNames, plainName, positionOf, quote } from '../../../tables/cells.js';
import { parseNumber, parseNumbers } from '../number-text.js';
import type { Entry, ReadOptions } from './row.js';
import { parseTypedLine } from './typed-line.js';

// Where a file has several of these, the earlier one wins.
const NUMBERS_NAMES =
  'numbers nums selection tiles cards digits hand operands sourcenumbers source input inputs puzzle puzzles'.split(
    ' ',
  );
const TARGET_NAMES = 'target targets targetnumber targetvalue goal output total'.split(' ');
const NUMBERED_NAME = /^(?:n|no|num|number|tile|card|digit)(\d+)$/;

/** Positions among a table's columns or a JSON object's keys. */
export interface Columns {
  numbers: number[];
  target?: number;
}

function usualPosition(usual: string[], plainNames: string[]): number {
  return plainNames.indexOf(usual.find((name) => plainNames.includes(name)) ?? ' ');
}

function numbersPositions(names: string[], wanted: string | undefined): number[] {
  if (wanted !== undefined) {
    const whole = names.findIndex((name) => name.trim() === wanted.trim());
    return whole >= 0 ? [whole] : wanted.split(',').map((name) => positionOf(name, names));
  }
  const plainNames = names.map(plainName);
  const numbered = plainNames
    .map((name, position) => ({ position, order: Number(NUMBERED_NAME.exec(name)?.[1]) }))
    .filter(({ order }) => order >= 0)
    .sort((a, b) => a.order - b.order);
  if (numbered.length > 1) return numbered.map(({ position }) => position);
  return [usualPosition(NUMBERS_NAMES, plainNames)];
}

/** Undefined where no name stands for the numbers. */
export function findColumns(names: string[], options: ReadOptions): Columns | undefined {
  const numbers = numbersPositions(names, options.numbersColumn);
  if (numbers.includes(-1)) return undefined;
  const target =
    options.targetColumn === undefined
      ? usualPosition(TARGET_NAMES, names.map(plainName))
      : positionOf(options.targetColumn, names);
  return { numbers, target: target < 0 ? undefined : target };
}

export function missingColumn(role: 'numbers' | 'target', names: string[], options: ReadOptions): InputError {
  const wanted = options[`${role}Column`];
  const listing = listNames(names);
  return new InputError(
    wanted === undefined
      ? `Found no ${role} column among ${listing}. Name it with --${role}-column (${role}Column in a config).`
      : `There is no column ${quote(wanted)} among ${listing}.`,
  );
}

/** Refuses columns that leave the target unknown, or a choice between two of one name. */
export function checkColumns(columns: Columns, names: string[], options: ReadOptions): void {
  const { target } = columns;
  if (target === undefined && (options.targetColumn !== undefined || options.target === undefined)) {
    throw missingColumn('target', names, options);
  }
  for (const position of target === undefined ? columns.numbers : [...columns.numbers, target]) {
    if (names.some((name, other) => other !== position && name.trim() === names[position].trim())) {
      throw new InputError(`Two columns are named ${quote(names[position])}. Rename one.`);
    }
  }
}

function spreadNumbers(cells: string[]): number[] {
  const filled = cells.slice(0, cells.findLastIndex((cell) => cell !== '') + 1);
  if (filled.includes('')) throw new InputError(`Number ${filled.indexOf('') + 1} is missing.`);
  return filled.map((cell, index) => parseNumber(cell, `Number ${index + 1}`));
}

export function readCells(
  cellAt: (position: number) => string,
  columns: Columns,
  options: ReadOptions,
): Entry {
  const cells = columns.numbers.map((position) => cellAt(position).trim());
  if (cells.length === 1 && columns.target === undefined) return parseTypedLine(cells[0]);
  const numbers = cells.length === 1 ? parseNumbers(cells[0]) : spreadNumbers(cells);
  const target = columns.target === undefined ? '' : cellAt(columns.target).trim();
  if (target !== '') return { numbers, target: parseNumber(target, 'The target') };
  if (options.target === undefined) throw new InputError('The target is missing.');
  return { numbers };
}
