import { Random } from '../../../engine/random.js';
import { InputError } from '../../../errors.js';
import { formatCount, plural } from '../../../format.js';
import { listNames, quote } from '../../../tables/cells.js';
import { variablesFor } from '../formula/formula.js';
import type { Loss } from '../loss.js';
import { type Categories, inputsOf, type NamedColumn, valuesOf } from './categories.js';

export const MAX_INPUTS = 200;
/** Within these bounds, no weighted square overflows. */
const WEIGHTS = { least: 1e-70, most: 1e70 };

export type Weighting = 'sigma' | 'weights';
export type Weigher = NamedColumn & { weighting: Weighting };

/** Columns of one length, in which every value is finite. */
export interface DataSet {
  /** The inputs' names, as the file has them. */
  names: string[];
  /** The same names as tokens of an `rpn`: with no spaces, and never an operator or a number. */
  variables: string[];
  inputs: Float64Array[];
  targetName: string;
  target: Float64Array;
  /** How much each row counts, above 0. */
  weights?: Float64Array;
  /** What the weights were given as. From error bars σ they are 1 / σ². */
  weighting?: Weighting;
  /** How errors on these rows are measured. Default: squared. */
  loss?: Loss;
  /** The file had no header, so that a name such as `x2` stands for a place. */
  arePlaces?: boolean;
  /** By name, where the file has a row of units. */
  units?: Record<string, string | undefined>;
  /** Where some inputs stand for the values of text columns. */
  categories?: Categories;
}

export interface ReadData {
  data: DataSet;
  /** Sentences on what was dropped or left out. */
  notes: string[];
}

/** Which of the two ways to weigh rows is asked for, and with what. */
export function weightingIn<Given>(
  options: Partial<Record<Weighting, Given>>,
): { weighting: Weighting; given: Given } | undefined {
  const { sigma, weights } = options;
  if (sigma !== undefined && weights !== undefined)
    throw new InputError('give "sigma" or "weights", not both: a weight is 1 / sigma².');
  const given = sigma ?? weights;
  return given === undefined ? undefined : { weighting: sigma === undefined ? 'weights' : 'sigma', given };
}

/** A row of weight 0 is left out, but an error bar of 0 would outweigh all other rows. */
function checkWeights({ name, values, weighting }: Weigher, isComplete: Uint8Array): void {
  const isOdd = (value: number): boolean =>
    value === 0 ? weighting === 'sigma' : value < WEIGHTS.least || value > WEIGHTS.most;
  const row = values.findIndex((value, at) => isComplete[at] === 1 && isOdd(value));
  if (row < 0) return;
  const bounds = values[row] > 0 ? `from ${WEIGHTS.least} to ${WEIGHTS.most}` : 'above 0';
  throw new InputError(
    `the column ${quote(name)} holds ${values[row]} in row ${row + 1} of the data, and ${weighting} must be ${bounds}. To leave a row out, empty that cell.`,
  );
}

function dataSetOf(given: NamedColumn[], target: NamedColumn, weigher?: Weigher): DataSet {
  const texts = given.flatMap(({ name, levels }) => (levels ? [[name, levels] as const] : []));
  const categories = texts.length > 0 ? Object.fromEntries(texts) : undefined;
  const inputs = given.flatMap((column) =>
    inputsOf([column.name], column.levels && categories).map((input) => ({ input, column })),
  );
  if (inputs.length > MAX_INPUTS)
    throw new InputError(`there are ${formatCount(inputs.length)} inputs, and the limit is ${MAX_INPUTS}.`);
  const names = inputs.map(({ input }) => input.name);
  const coded = inputs.flatMap(({ input, column }) => (input.name === column.name ? [] : input));
  const twin = [...given, target, weigher, ...coded]
    .map((column) => column?.name)
    .find((name, index, all) => all.indexOf(name) < index);
  if (twin) throw new InputError(`two columns are named ${quote(twin)}. Rename one.`);
  return {
    names,
    variables: variablesFor(names),
    inputs: inputs.map(({ input, column }) => valuesOf(input, column)),
    targetName: target.name,
    target: target.values,
    categories,
    weights: weigher?.values.map((value) => (weigher.weighting === 'sigma' ? 1 / (value * value) : value)),
    weighting: weigher?.weighting,
  };
}

/** A data set of the rows in which no value is missing, and which have some weight. */
export function completeRows(given: NamedColumn[], target: NamedColumn, weigher?: Weigher): ReadData {
  const data = dataSetOf(given, target, weigher);
  const rows = target.values.length;
  const isComplete = new Uint8Array(rows).fill(1);
  const withGaps = new Set<string>();
  for (const { name, values } of [...given, target, ...(weigher ? [weigher] : [])]) {
    for (let row = 0; row < rows; row++) {
      if (Number.isFinite(values[row])) continue;
      isComplete[row] = 0;
      withGaps.add(name);
    }
  }
  if (weigher) checkWeights(weigher, isComplete);
  const notes = given.flatMap((column) => column.notes ?? []);
  const unseen = given.flatMap((column) => [...(column.unseen?.keys() ?? [])]);
  const causes = [
    withGaps.size > 0 && `an empty or NA cell in ${listNames([...withGaps])}`,
    unseen.length > 0 && `a value that no training row has (${listNames(unseen)})`,
    weigher?.values.includes(0) && weigher.weighting === 'weights' && 'a weight of 0',
  ];
  const where = causes.filter(Boolean).join(', or ');
  if (!where) return { data, notes };
  const kept = rowsWhere(rows, (row) => isComplete[row] === 1 && weigher?.values[row] !== 0);
  if (kept.length === 0) throw new InputError(`every row has ${where}.`);
  notes.push(`Dropped ${plural(rows - kept.length, 'row')} of ${formatCount(rows)} with ${where}.`);
  return { data: rowsOf(data, kept), notes };
}

export function rowsWhere(rows: number, isMeant: (row: number) => boolean): Int32Array {
  return new Int32Array(rows).map((_, row) => row).filter(isMeant);
}

/** Draws `count` of the rows, each set as likely as any other, and gives them in order. */
export function drawRows(rows: number, count: number, seed: string): Int32Array {
  const random = new Random(seed);
  const drawn = new Int32Array(count);
  for (let row = 0, taken = 0; row < rows; row++)
    if (random.below(rows - row) < count - taken) drawn[taken++] = row;
  return drawn;
}

/** For each row, the first that has the same values in all these columns. */
export function firstEqualRows(columns: Float64Array[]): Int32Array {
  const rows = columns[0].length;
  const hashes = new Int32Array(rows);
  for (const column of columns) {
    const words = new Int32Array(column.buffer, column.byteOffset, 2 * rows);
    for (let row = 0; row < rows; row++) {
      // 0 equals -0.
      const bits = column[row] === 0 ? 0 : Math.imul(words[2 * row], 0x85ebca6b) ^ words[2 * row + 1];
      const mixed = Math.imul(hashes[row] ^ bits ^ (bits >>> 16), 0x9e3779b1);
      hashes[row] = mixed ^ (mixed >>> 15);
    }
  }
  const slots = new Int32Array(2 * rows + 1).fill(-1);
  return hashes.map((hash, row) => {
    for (let slot = (hash >>> 1) % slots.length; ; slot = (slot + 1) % slots.length) {
      if (slots[slot] < 0) slots[slot] = row;
      const first = slots[slot];
      if (
        first === row ||
        (hashes[first] === hash && columns.every((column) => column[first] === column[row]))
      )
        return first;
    }
  });
}

export function rowsOf(data: DataSet, rows: Int32Array): DataSet {
  const pick = (column: Float64Array): Float64Array => {
    const values = new Float64Array(rows.length);
    for (let index = 0; index < rows.length; index++) values[index] = column[rows[index]];
    return values;
  };
  return {
    ...data,
    inputs: data.inputs.map(pick),
    target: pick(data.target),
    weights: data.weights && pick(data.weights),
  };
}

/** At most `count` of the rows. */
export function sampleRows(data: DataSet, count: number, seed: string): DataSet {
  const { target } = data;
  if (target.length <= count) return data;
  const drawn = drawRows(target.length, count, `${seed}/sample`);
  const isUsual = (row: number): boolean => target[row] === target[drawn[0]];
  // A sample that missed every rare event would have a constant target, which nothing can be fitted to.
  const rare = drawn.every(isUsual) ? target.findIndex((_, row) => !isUsual(row)) : -1;
  return rowsOf(data, rare < 0 ? drawn : drawn.with(0, rare));
}
