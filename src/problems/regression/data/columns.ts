import { sort, sum } from 'd3-array';
import { InputError } from '../../../errors.js';
import { isQuantity, listNames, plainName, quote } from '../../../tables/cells.js';
import { inputsOfForm, readForm } from '../formula/form.js';
import { levelsIn, type NamedColumn } from './categories.js';
import { type Weigher, weightingIn } from './data-set.js';
import type { DataOptions } from './read-data.js';
import type { Table, TableColumn } from './table.js';

const INDEX_NAME =
  /^(?:|#|unnamed: ?\d+|\.{3}1|index|idx|ids?|row ?(?:names?|number|no\.?|id)?|n[or°º]\.?|obs\.?|.*[ _.]id|level_0)$/i;
/** Under these names, numbers are a spreadsheet's or a computer's count of days or seconds. */
const DATE_NAME = /^(?:date|datum|date[ _]?time|time[ _]?stamp)$/i;
const COMPACT_DATE = /^(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])$/;
const DATE_OR_TIME = /\d[-/.]\d\d?[-/.]\d|\d:\d\d|\d[- ]\p{L}{3,9}[- ]\d|\p{L}{3} \d\d?, \d{4}/u;
const NOTE_NAME = /^(?:notes?|comments?|remarks?)$/;
const ERROR_WORD = /^(?:err(?:or)?s?|sd|std(?:dev|err)?|stdev|se|sem|sigma|σ|unc(?:ert(?:ainty)?)?|±|ci\d*)$/;
/** These name error bars too, but as often a measurement of its own. */
const SPREAD_WORD = /^(?:lo|hi|lower|upper|dev(?:iation)?|variance|cv|errorbars?|fehler)$/;
/** Names for how a row was measured or filed, which is seldom what anyone predicts. */
const RECORD_NAME = /^(?:batch|run|trial|replicate|rep|repeat|fold|split|seed|year|flag)(?:no|number)?$/;
/** A text column with more gaps would cost too many rows. */
const LEAST_LABELLED = 0.9;

/** Why a column is neither an input nor, unless it is asked for, the target. */
const REASONS = {
  empty: 'empty',
  text: 'text',
  dates: 'dates or times',
  index: 'row numbers',
  errorBars: 'error bars',
  sparse: 'mostly empty',
  ignored: 'as asked',
};
type Obstacle = keyof typeof REASONS;
/** By column. */
type Obstacles = (Obstacle | undefined)[];

/** `yErr`, `y_err` and `Y err (m)` have the words `y` and `err`. */
function wordsOf(name: string): string[] {
  const spaced = name.replace(/\([^()]*\)|\[[^[\]]*\]/g, ' ').replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ');
  return (
    spaced
      .toLowerCase()
      .replace(/\+\/?-/, '±')
      .match(/[\p{L}\p{N}]+|±/gu) ?? []
  );
}

const isSpreadWord = (word: string): boolean => ERROR_WORD.test(word) || SPREAD_WORD.test(word);

/**
 * Whether it is named as the uncertainty of another column: `y_err`, `yerr` or `SD of y`. Once the `target` is
 * known, the spread of an input, such as `wind_sd`, counts as an input too.
 */
function holdsErrorBars({ columns }: Table, column: TableColumn, target?: TableColumn): boolean {
  const words = wordsOf(column.name.replace(/(?<=\w)err$/i, '_err'));
  const stem = words.filter((word) => !isSpreadWord(word) && word !== 'of').join('');
  const measured = columns.find((other) => other !== column && wordsOf(other.name).join('') === stem);
  if (!measured || stem === '') return false;
  if (measured === target) return words.some(isSpreadWord);
  return words.some((word) => ERROR_WORD.test(word) && (!target || /err|unc|±/.test(word)));
}

/** Whether its name and its values suggest error bars or bounds of one of the `others`. */
function mayHoldErrorBars({ sample }: Table, column: TableColumn, others: TableColumn[]): boolean {
  const words = wordsOf(column.name);
  const letters = column.name.toLowerCase().replace(/[^\p{L}\p{N}∆]/gu, '');
  // As `u(V)`, `e_flux` and `ymax` do.
  const addsAffix = ({ name }: TableColumn): boolean =>
    /^(?:\D{1,3}\n|delta\n|\n\D{1,3})$/.test(letters.replace(plainName(name) || '\n', '\n'));
  const isNoLarger = ({ values }: TableColumn): boolean =>
    2 * sample.filter((_, row) => Math.abs(column.values[row]) > 1.25 * Math.abs(values[row])).length <
    sample.length;
  if (words.length > 0 && words.every(isSpreadWord)) return true;
  return others.some((other) => (words.some(isSpreadWord) || addsAffix(other)) && isNoLarger(other));
}

function sampleOf({ sample }: Table, { position }: TableColumn): string[] {
  return sample.map((cells) => cells[position]?.trim() ?? '').filter((cell) => /\d/.test(cell));
}

export function obstacleOf(table: Table, column: TableColumn, target?: TableColumn): Obstacle | undefined {
  const { name, isNamed, texts, missing, firstText } = column;
  if (missing === table.rows) return 'empty';
  if (2 * texts >= table.rows - missing) return DATE_OR_TIME.test(firstText?.text ?? '') ? 'dates' : 'text';
  const cells = sampleOf(table, column);
  if (DATE_NAME.test(name.trim()) || (cells.length > 0 && cells.every((cell) => COMPACT_DATE.test(cell))))
    return 'dates';
  if (NOTE_NAME.test(plainName(name)) && 2 * missing > table.rows) return 'sparse';
  if (holdsErrorBars(table, column, target)) return 'errorBars';
  // A refractive index is no whole number, and an unnamed column of data does not come first.
  const mayBeIndex = isNamed
    ? INDEX_NAME.test(name.trim().replace(/^#\s*(?=\S)/, ''))
    : table.layout.header && column === table.columns.find((each) => each.missing < table.rows);
  const isCounting = cells.every((cell) => /^\d+$/.test(cell)) && new Set(cells).size === cells.length;
  return mayBeIndex && isCounting ? 'index' : undefined;
}

/** Whether a column of text sorts nearly all rows into a few groups, and is no id or note. */
function holdsGroups({ rows }: Table, { name, isNamed, labels, texts, missing }: TableColumn): boolean {
  if (isNamed && INDEX_NAME.test(name.trim())) return false;
  if (wordsOf(name).some((word) => NOTE_NAME.test(word)) || texts + missing < rows) return false;
  return (
    sum(labels.values(), ({ length }) => length) >= LEAST_LABELLED * rows && levelsIn(labels) !== undefined
  );
}

/** The column of this very name, or else the only one whose name is `simplified` to the same. */
export function findColumn(
  columns: TableColumn[],
  wanted: string,
  simplified: (name: string) => string,
): TableColumn | undefined {
  const exact = columns.filter(({ name }) => name === wanted);
  if (exact.length > 1) throw new InputError(`two columns are named ${quote(wanted)}. Rename one.`);
  const spaced = (name: string): string => name.normalize().replace(/\s+/g, ' ').trim();
  const alike = [spaced, simplified].map((simplify) =>
    columns.filter(({ name }) => simplify(name) === simplify(wanted)),
  );
  const unnamed = columns.filter(({ isNamed, position }) => !isNamed && wanted === `x${position + 1}`);
  return [exact, ...alike, unnamed].find(({ length }) => length === 1)?.[0];
}

export function noSuchColumn({ columns }: Table, wanted: string): InputError {
  return new InputError(
    `there is no column ${quote(wanted)} among ${listNames(columns.map(({ name }) => name))}.`,
  );
}

/** A column that a user asks for, by its place from 1 or by its name, perhaps without the unit. */
function chosenColumn(table: Table, wanted: string): TableColumn {
  const column =
    findColumn(table.columns, wanted, (name) => plainName(name) || name) ??
    (/^\d+$/.test(wanted) ? table.columns[Number(wanted) - 1] : undefined);
  if (column) return column;
  throw noSuchColumn(table, wanted);
}

/** Why a person would not take the `last` column of numbers for the target without asking. */
function doubtOf(table: Table, usable: TableColumn[], obstacles: Obstacles): string | undefined {
  const [last, others] = [usable[usable.length - 1], usable.slice(0, -1)];
  const passed = table.columns.slice(last.position + 1).find((column) => {
    const obstacle = obstacles[column.position];
    if (obstacle === 'empty') return column.isNamed && !NOTE_NAME.test(plainName(column.name));
    const numbers = sampleOf(table, column).filter((cell) => /^[^\p{L}#\d]*\d/u.test(cell));
    return obstacle === 'text' && 2 * numbers.length >= table.sample.length;
  });
  if (passed) {
    const cell = passed.firstText;
    return `${quote(passed.name)} ${cell ? `holds text such as ${quote(cell.text)} (line ${cell.line})` : 'is empty'}`;
  }
  const names = others.map(({ name }) => plainName(name));
  const isMeant = ({ name }: TableColumn): boolean =>
    wordsOf(name).includes('target') || /^(?:response|outcome)$/.test(plainName(name));
  // The y of `x,y,height` is a coordinate, unlike that of `y,mass` or `x1,y,x2`.
  const isY = (names[0] === 'y' && !names.includes('x')) || /^x\d*$/.test(plainName(last.name));
  const rival = others.find((other, at) => isMeant(other) || (isY && names[at] === 'y'));
  if (isMeant(last)) return undefined;
  if (rival) return `${quote(rival.name)} may be meant`;
  if (others.length < 2) return undefined;
  if (mayHoldErrorBars(table, last, others)) return `${quote(last.name)} may hold error bars`;
  const isSummary =
    names.includes('mean') || table.columns.some(({ name }) => wordsOf(name).some(isSpreadWord));
  if (RECORD_NAME.test(plainName(last.name)) || (isSummary && /^(?:n|count)$/.test(plainName(last.name))))
    return `${quote(last.name)} may only describe the rows`;
  const isSparse = others.some(({ missing }) => 2 * (table.rows - last.missing) < table.rows - missing);
  return isSparse ? `${quote(last.name)} is mostly empty` : undefined;
}

/** The column that is called `target`, or else the last column of numbers. */
function likelyTarget(table: Table, obstacles: Obstacles): TableColumn | undefined {
  const called = table.columns.find(
    ({ name, position }) => plainName(name) === 'target' && obstacles[position] !== 'ignored',
  );
  const usable = table.columns.filter(({ position }) => !obstacles[position]);
  if (called || usable.length === 0) return called;
  const doubt = doubtOf(table, usable, obstacles);
  if (!doubt) return usable.at(-1);
  throw new InputError(
    `it is not clear which column to predict, since ${doubt}. Name one of ${listNames(usable.map(({ name }) => name))} with --target ("target" in a config).`,
  );
}

function checkTarget({ name, firstText }: TableColumn, obstacle?: Obstacle): void {
  if (obstacle !== 'text' && obstacle !== 'dates' && obstacle !== 'empty') return;
  const example = firstText ? `, such as ${quote(firstText.text)}` : '';
  throw new InputError(
    `the target ${quote(name)} holds no numbers: it is ${REASONS[obstacle]}${example}. Name another with --target ("target" in a config).`,
  );
}

/** Refuses a column of text that was meant as numbers. */
function checkNoQuantities({ name, firstText }: TableColumn): void {
  if (!firstText || !isQuantity(firstText.text)) return;
  throw new InputError(
    `line ${firstText.line}: ${quote(firstText.text)} in the column ${quote(name)} is not a number. Move the unit to the header, or leave the column out with --ignore ("ignore" in a config).`,
  );
}

/** The columns that play a part in a fit, with a note on those that play none. */
export function chooseColumns(
  table: Table,
  options: DataOptions,
): { inputs: NamedColumn[]; target: NamedColumn; weigher?: Weigher; notes: string[] } {
  const { columns, rows } = table;
  const { formula, ignore = [], target: wanted = formula && readForm(formula).left } = options;
  const asked = weightingIn(options);
  const weigher = asked && chosenColumn(table, asked.given);
  const ignored = [weigher, ...ignore.map((name) => chosenColumn(table, name))];
  const obstaclesFor = (target?: TableColumn): Obstacles =>
    columns.map((column) => (ignored.includes(column) ? 'ignored' : obstacleOf(table, column, target)));
  const target = wanted ? chosenColumn(table, wanted) : likelyTarget(table, obstaclesFor());
  if (target && target === weigher)
    throw new InputError(`the target ${quote(target.name)} cannot also weigh the rows.`);
  const obstacles = obstaclesFor(target);
  if (target) checkTarget(target, obstacles[target.position]);
  const texts = columns.filter(({ position }) => obstacles[position] === 'text');
  texts.forEach(checkNoQuantities);
  const usable = columns.filter((column) => column !== target && !obstacles[column.position]);
  // As an input, a column that is mostly empty would cost most of the rows.
  const filled = usable.filter(({ missing }) => 2 * (rows - missing) >= rows - (target?.missing ?? 0));
  const groups = texts.filter((column) => holdsGroups(table, column));
  const inputs = sort([...(filled.length > 0 ? filled : usable), ...groups], ({ position }) => position);
  const others = columns.filter((column) => column !== target && !inputs.includes(column));
  const leftOut = others.flatMap((column) => {
    const reason = obstacles[column.position] ?? 'sparse';
    const isPadding = reason === 'empty' && !column.isNamed;
    const label = column.isNamed ? quote(column.name) : `column ${column.position + 1}`;
    return column === weigher || isPadding ? [] : `${label} (${REASONS[reason]})`;
  });
  const notes = leftOut.length > 0 ? [`Left out ${leftOut.join(', ')}.`] : [];
  if (!target || inputs.length === 0) {
    const fault = `a fit needs two columns of numbers, an input and a target, and this has ${target ? 'one' : 'none'}.`;
    throw new InputError([fault, ...notes].join(' '));
  }
  const named = others.filter(({ isNamed }) => isNamed);
  return {
    inputs: inputsOfForm(inputs, formula, named).map((column) =>
      table.valuesIn(column, groups.includes(column) ? levelsIn(column.labels) : undefined),
    ),
    target: table.valuesIn(target),
    weigher: weigher && { ...table.valuesIn(weigher), weighting: asked.weighting },
    notes,
  };
}
