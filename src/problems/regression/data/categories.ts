// A text column with a few values enters formulas as inputs of 1 and 0, such as `state=treated`.

import { isNumberCell, readCell } from '../../../tables/cells.js';

export const MAX_LEVELS = 12;
/** A longer text is a note. */
const MAX_LABEL = 40;
/** A value that the others are measured from. */
const BASELINE = /^(?:false|no|off|none|nil|control|placebo|untreated)$/;

/** The values of each text column, by its name. */
export type Categories = Record<string, string[]>;

/** The rows on which each text of a column stands. */
export type Labels = Map<string, number[]>;

/** A column of numbers, or of text as each row's place among `levels`. NaN stands for a gap. */
export interface NamedColumn {
  name: string;
  values: Float64Array;
  levels?: string[];
  /** The texts that are none of the levels. */
  unseen?: Labels;
}

/** An input of a formula: a column itself, or whether a text column has the value `level`. */
export interface Input {
  name: string;
  column: string;
  level?: string;
}

export function addLabel(labels: Labels, text: string, row: number): void {
  const label = text.trim().toLowerCase();
  const rows = labels.get(label);
  if (rows) rows.push(row);
  // Among numbers `none` is a gap, but among treatments it is one of them.
  else if (BASELINE.test(label) || !Number.isNaN(readCell(label)?.value)) labels.set(label, [row]);
}

/** The values in order, a baseline first. Undefined where they are not a few that repeat, as names and notes are not. */
export function levelsIn(labels: Labels): string[] | undefined {
  const levels = [...labels.keys()].sort();
  const rows = [...labels.values()].reduce((sum, { length }) => sum + length, 0);
  const isFew = levels.length >= 2 && levels.length <= Math.min(MAX_LEVELS, rows / 2);
  if (!isFew || levels.some((level) => level.length > MAX_LABEL || isNumberCell(level))) return undefined;
  return levels.sort((a, b) => Number(BASELINE.test(b)) - Number(BASELINE.test(a)));
}

export const levelsOf = (categories: Categories | undefined, column: string): string[] | undefined =>
  categories && Object.hasOwn(categories, column) ? categories[column] : undefined;

/** New rows may give True and False as numbers. */
export function spellingsOf(level: string): string[] {
  const number = ['false', 'true'].indexOf(level);
  return number < 0 ? [level] : [level, `${number}`, `${number}.0`];
}

export function textColumn(name: string, labels: Labels, rows: number, levels: string[]): NamedColumn {
  const values = new Float64Array(rows).fill(NaN);
  const unseen: Labels = new Map();
  for (const [label, found] of labels) {
    const place = levels.findIndex((level) => spellingsOf(level).includes(label));
    if (place < 0) unseen.set(label, found);
    else for (const row of found) values[row] = place;
  }
  return { name, values, levels, unseen };
}

/** One of two values needs no input, and nor does a baseline. True and False keep the column's own name. */
export function inputsOf(columns: readonly string[], categories?: Categories): Input[] {
  return columns.flatMap((column): Input[] => {
    const levels = levelsOf(categories, column);
    if (!levels) return [{ name: column, column }];
    const nameOf = (level: string): string =>
      levels.join() === 'false,true' ? column : `${column}=${level}`;
    return levels
      .slice(Number(levels.length === 2 || BASELINE.test(levels[0])))
      .map((level) => ({ name: nameOf(level), column, level }));
  });
}

/** What an input's name stands for. */
export function inputNamed(name: string, categories: Categories = {}): Input {
  return (
    inputsOf(Object.keys(categories), categories).find((input) => input.name === name) ?? {
      name,
      column: name,
    }
  );
}

/** The columns from which these inputs come. */
export function columnsOf({ names, categories }: { names: string[]; categories?: Categories }): string[] {
  return [...new Set(names.map((name) => inputNamed(name, categories).column))];
}

export function valuesOf({ level }: Input, { values, levels = [] }: NamedColumn): Float64Array {
  const place = levels.indexOf(level as string);
  return place < 0 ? values : values.map((value) => (Number.isNaN(value) ? NaN : Number(value === place)));
}
