// A text column with a few values enters formulas as inputs of 1 and 0, such as `state=treated`.

import { greatest, group, sum } from 'd3-array';
import { isNumberCell, listNames, quote, readCell } from '../../../tables/cells.js';

export const MAX_LEVELS = 12;
/** A longer text is a note. */
const MAX_LABEL = 40;
/** A value that the others are measured from. */
const BASELINE = /^(?:false|no|off|none|nil|control|placebo|untreated)$/i;
const TRUTH = /^(?:true|false|yes|no)$/i;
/** In a genotype such as `Aa` or `AaBb`, the case of a letter is its meaning. */
const GENOTYPE = /^(?:(\p{L})\/?\1)+$/u;

/** The values of each text column, by its name. */
export type Categories = Record<string, string[]>;

/** The rows on which each text of a column stands. */
export type Labels = Map<string, number[]>;

/** A column of numbers, or of text as each row's place among `levels`. NaN stands for a gap. */
export interface NamedColumn {
  name: string;
  values: Float64Array;
  unit?: string;
  levels?: string[];
  /** The texts that are none of the levels. */
  unseen?: Labels;
  notes?: string[];
}

/** An input of a formula: a column itself, or whether a text column has the value `level`. */
export interface Input {
  name: string;
  column: string;
  level?: string;
}

export function addLabel(labels: Labels, text: string, row: number): void {
  const label = text.trim();
  const rows = labels.get(label);
  if (rows) rows.push(row);
  // Among numbers `none` is a gap, but among treatments it is one of them.
  else if (BASELINE.test(label) || !Number.isNaN(readCell(label)?.value)) labels.set(label, [row]);
}

const lowered = (text: string): string => text.toLowerCase();
/** Equal for texts that differ only in case, spacing, a closing full stop or how an accent is encoded. */
const folded = (text: string): string => lowered(text.normalize('NFKC')).replace(/\s+|\.$/g, '');

/** The spellings of each value. Case counts only among genotypes, or where there is one letter and no other text. */
function valuesAmong(labels: Labels): string[][] {
  const texts = [...labels.keys()].sort();
  const words = group(texts, folded);
  const isCased = [...words].some(
    ([word, spellings]) =>
      caseMatters(spellings) && (GENOTYPE.test(word) || (words.size === 1 && word.length === 1)),
  );
  return isCased
    ? texts.map((text) => [text])
    : [...words.keys()].sort().map((word) => words.get(word) ?? []);
}

/** The values in order, a baseline first. Undefined where they are not a few that repeat, as names and notes are not. */
export function levelsIn(labels: Labels): string[] | undefined {
  const rowsWith = (label: string): number => labels.get(label)?.length ?? 0;
  const levels = valuesAmong(labels).map((spellings) => greatest(spellings, rowsWith) as string);
  const isFew = levels.length >= 2 && levels.length <= Math.min(MAX_LEVELS, sum(labels.keys(), rowsWith) / 2);
  if (!isFew || levels.some((level) => level.length > MAX_LABEL || isNumberCell(level))) return undefined;
  return levels.sort((a, b) => Number(BASELINE.test(b)) - Number(BASELINE.test(a)));
}

export const levelsOf = (categories: Categories | undefined, column: string): string[] | undefined =>
  categories && Object.hasOwn(categories, column) ? categories[column] : undefined;

export const caseMatters = (levels: string[]): boolean => new Set(levels.map(lowered)).size < levels.length;

/** The place among `levels` of each text, in lower case unless case matters. True and False may come as numbers. */
export function placesOf(levels: string[]): Map<string, number> {
  return new Map(
    (caseMatters(levels) ? levels : levels.map(lowered)).flatMap((level, place) => {
      const number = ['false', 'true'].indexOf(level);
      return [level, ...(number < 0 ? [] : [`${number}`, `${number}.0`])].map((text) => [text, place]);
    }),
  );
}

export function textColumn(name: string, labels: Labels, rows: number, levels: string[]): NamedColumn {
  const values = new Float64Array(rows).fill(NaN);
  const unseen: Labels = new Map();
  const isCased = caseMatters(levels);
  const keyOf = isCased ? String : folded;
  const places = new Map([...placesOf(levels)].map(([text, place]) => [keyOf(text), place]));
  for (const [label, found] of labels) {
    const place = places.get(keyOf(label));
    if (place === undefined) unseen.set(label, found);
    else for (const row of found) values[row] = place;
  }
  // Only the table's author knows whether `m` is `M`, so we say what was assumed.
  const merged = valuesAmong(labels).filter((texts) => texts.length > 1 && !TRUTH.test(texts[0]));
  const notes = isCased
    ? ['texts that differ only in case were taken as different values.']
    : merged.map((texts) => `${listNames(texts)} were taken as one value. If they differ, rename one.`);
  return { name, values, levels, unseen, notes: notes.map((note) => `In ${quote(name)}, ${note}`) };
}

export const unseenText = ({ name, levels = [], unseen }: NamedColumn): string =>
  `${quote(name)} is ${listNames([...(unseen?.keys() ?? [])])}, and the fit saw only ${listNames(levels)}`;

/** One of two values needs no input, and nor does a baseline. True and False keep the column's own name. */
export function inputsOf(columns: readonly string[], categories?: Categories): Input[] {
  return columns.flatMap((column): Input[] => {
    const levels = levelsOf(categories, column);
    if (!levels) return [{ name: column, column }];
    const nameOf = (level: string): string =>
      lowered(levels.join()) === 'false,true' ? column : `${column}=${level}`;
    return levels
      .slice(Number(levels.length === 2 || BASELINE.test(levels[0])))
      .map((level) => ({ name: nameOf(level), column, level }));
  });
}

/** What an input's name stands for. */
export function inputNamed(name: string, categories: Categories = {}): Input {
  const coded = inputsOf(Object.keys(categories), categories);
  return coded.find((input) => input.name === name) ?? { name, column: name };
}

/** The columns from which these inputs come. */
export function columnsOf({ names, categories }: { names: string[]; categories?: Categories }): string[] {
  return [...new Set(names.map((name) => inputNamed(name, categories).column))];
}

export function valuesOf({ level }: Input, { values, levels = [] }: NamedColumn): Float64Array {
  const place = levels.indexOf(level as string);
  return place < 0 ? values : values.map((value) => (Number.isNaN(value) ? NaN : Number(value === place)));
}
