import * as z from 'zod';
import { InputError, withPlace } from '../errors.js';
import { functionSchema, parseWith } from '../experiment/config/validate.js';
import { formatCount } from '../format.js';
import type { FitData, FitProgress } from '../node/fit/fit.js';
import {
  addLabel,
  type Categories,
  columnsOf,
  type Labels,
  levelsIn,
  levelsOf,
  MAX_LEVELS,
  type NamedColumn,
  textColumn,
  unseenText,
} from '../problems/regression/data/categories.js';
import {
  completeRows,
  type DataSet,
  type ReadData,
  weightingIn,
} from '../problems/regression/data/data-set.js';
import { shareSchema } from '../problems/regression/data/read-data.js';
import { SPLITS, splitRows } from '../problems/regression/data/split.js';
import type { FitResult } from '../problems/regression/fit-result.js';
import { inputsOfForm } from '../problems/regression/formula/form.js';
import type { OperatorName } from '../problems/regression/formula/operators.js';
import { Predictor } from '../problems/regression/model.js';
import { quote } from '../tables/cells.js';
import { isList } from '../type-guards.js';

/** Null and NaN stand for a missing value. */
type Values = ArrayLike<number | null>;
/** An input may also be text with a few values, or true and false. */
type Cell = number | string | boolean | null;

/** Columns by name, rows of numbers (whose columns are `x1`, `x2`, …), rows by name, or one column `x`. */
export type FitInputs =
  | Record<string, ArrayLike<Cell>>
  | readonly ArrayLike<Cell>[]
  | readonly Record<string, Cell>[]
  | ArrayLike<Cell>;

export interface FitOptions {
  /** The share of rows to hold back, or rows of your own. Default: 0.25, if the table can spare it. */
  test?: number | { inputs: FitInputs; target: Values };
  /** Which rows are held back. Default: random. */
  split?: 'random' | 'last';
  /** Default: auto, which lets the data choose. */
  loss?: 'auto' | 'squared' | 'relative';
  /** Each row's standard deviation, or its weight: the values, or the name of the input that holds them. */
  sigma?: Values | string;
  weights?: Values | string;
  /** What the formula calls the target. Default: y. */
  targetName?: string;
  /** A form to fit with no search, such as `a * x / (b + x)`, and starting values for any of its parameters. */
  formula?: string;
  start?: Record<string, number>;
  operators?: OperatorName[];
  constants?: 'fit' | 'none' | number[];
  maxSize?: number;
  /** The count of operations up to which to prove the front, or false for no proof. */
  exact?: number | false;
  /** The budget. With neither, 10 seconds. */
  seconds?: number;
  evaluations?: number;
  /** Default: 1. */
  seed?: number | string;
  /** Default: all cores. */
  workers?: number;
  /** Ends the fit early, with what it has. */
  signal?: AbortSignal;
  onProgress?(progress: FitProgress): void;
}

/** Plain data, which as JSON is a model for the `predict` command. */
export interface Fit extends FitResult {
  /**
   * The recommended formula's value on each row; NaN where it has no finite one. `onOutside` is told of each input
   * that lies outside its training range.
   */
  predict(inputs: FitInputs, onOutside?: (row: number, input: string) => void): number[];
}

function listOf(name: string, values: unknown, rows?: number): ArrayLike<unknown> {
  if (!isList<unknown>(values)) throw new InputError(`${quote(name)} must be an array of numbers.`);
  if (rows !== undefined && values.length !== rows) {
    throw new InputError(
      `${quote(name)} has ${formatCount(values.length)} values, where ${formatCount(rows)} are needed.`,
    );
  }
  return values;
}

function columnOf(name: string, values: unknown, rows?: number): NamedColumn {
  const numberAt = (value: unknown, row: number): number => {
    if (typeof value === 'number' || value === null || value === undefined) return value ?? Number.NaN;
    throw new InputError(`${quote(name)} must hold numbers, and holds a ${typeof value} at index ${row}.`);
  };
  return { name, values: Float64Array.from(listOf(name, values, rows), numberAt) };
}

/** Without the `categories` of a fit, the values say whether the column is text. */
function inputOf(name: string, values: unknown, rows: number, categories?: Categories): NamedColumn {
  const cells = listOf(name, values, rows);
  const first = Array.prototype.findIndex.call(cells, (cell) => ['string', 'boolean'].includes(typeof cell));
  if (categories ? !levelsOf(categories, name) : first < 0) return columnOf(name, cells);
  const labels: Labels = new Map();
  for (let row = 0; row < rows; row++) addLabel(labels, String(cells[row] ?? ''), row);
  const levels = levelsOf(categories, name) ?? levelsIn(labels);
  if (levels) return textColumn(name, labels, rows, levels);
  throw new InputError(
    `${quote(name)} must hold numbers, or 2 to ${MAX_LEVELS} texts that repeat, and holds a ${typeof cells[first]} at index ${first}.`,
  );
}

/** The inputs by column, still unchecked. Those that come with no names take `names`. */
function byColumn(inputs: unknown, names?: string[]): Map<string, unknown> {
  if (typeof inputs !== 'object' || inputs === null)
    throw new InputError('the inputs must be an array or an object of arrays.');
  if (!isList<unknown>(inputs)) return new Map(Object.entries(inputs));
  const first = inputs[0];
  if (typeof first !== 'object' || first === null) return new Map([[names?.[0] ?? 'x', inputs]]);
  const rows = Array.from(inputs as ArrayLike<Record<string, unknown> | undefined>);
  if (!isList<unknown>(first))
    return new Map(Object.keys(first).map((name) => [name, rows.map((row) => row?.[name])]));
  const { length } = names ?? first;
  const odd = rows.findIndex((row) => row?.length !== length);
  if (odd >= 0) throw new InputError(`the row at index ${odd} must have ${length} values.`);
  return new Map(
    Array.from({ length }, (_, at) => [names?.[at] ?? `x${at + 1}`, rows.map((row) => row?.[at])]),
  );
}

function trainingRows(inputs: unknown, target: unknown, options: FitOptions): ReadData {
  const columns = byColumn(inputs);
  // With an input named y, as in a formula of x and y, the target needs another name.
  const goal = columnOf(options.targetName ?? (columns.has('y') ? 'target' : 'y'), target);
  const rows = goal.values.length;
  const asked = weightingIn(options);
  const name = typeof asked?.given === 'string' ? asked.given : `the ${asked?.weighting}`;
  const weigher = asked && {
    ...columnOf(name, columns.get(name) ?? asked.given, rows),
    weighting: asked.weighting,
  };
  columns.delete(name);
  if (columns.size === 0 || columns.has(''))
    throw new InputError('there must be an input, and each needs a name.');
  const named = [...columns].map(([name, values]) => inputOf(name, values, rows));
  return completeRows(inputsOfForm(named, options.formula), goal, weigher);
}

function testRows({ inputs, target }: { inputs: unknown; target: unknown }, like: DataSet): ReadData {
  const goal = columnOf(like.targetName, target);
  const names = columnsOf(like);
  const columns = byColumn(inputs, names);
  const named = names.map((name) =>
    inputOf(name, columns.get(name), goal.values.length, like.categories ?? {}),
  );
  return completeRows(named, goal);
}

function predictorOf(result: FitResult): Fit['predict'] {
  const predictor = new Predictor(result);
  const { needed } = predictor.wanted;
  return (inputs, onOutside) => {
    const columns = byColumn(inputs, result.inputs);
    const [first] = [...needed, ...columns.keys()];
    const rows = listOf(first ?? 'inputs', columns.get(first)).length;
    const values = needed.map((name) => inputOf(name, columns.get(name), rows, result.categories));
    const unknown = values.find(({ unseen }) => unseen?.size);
    if (unknown) throw new InputError(`${unseenText(unknown)}.`);
    for (const column of values)
      for (const row of predictor.extrapolationIn(column).rows) onOutside?.(row, column.name);
    return Array.from(predictor.predict(values, rows), (value) => (Number.isFinite(value) ? value : NaN));
  };
}

/** Finds formulas that predict `target` from `inputs`, as the `fit` command does for a file. */
export async function fit(inputs: FitInputs, target: Values, options: FitOptions = {}): Promise<Fit> {
  const startedAt = performance.now();
  const { fitData, fitSettingsSchema } = await import('../node/fit/fit.js');
  const schema = fitSettingsSchema.extend({
    test: z.union([shareSchema, z.strictObject({ inputs: z.unknown(), target: z.unknown() })]).optional(),
    split: z.enum(SPLITS).optional(),
    sigma: z.unknown().optional(),
    weights: z.unknown().optional(),
    targetName: z.string().min(1).optional(),
    signal: z.instanceof(AbortSignal).optional(),
    onProgress: functionSchema.optional(),
  });
  const settings = parseWith(schema, options, 'fit');
  const { test, signal, onProgress } = options;
  const data = withPlace('fit', (): FitData => {
    const train = trainingRows(inputs, target, options);
    const held = typeof test === 'object' ? testRows(test, train.data) : { data: test, notes: [] };
    const parts = splitRows(train.data, { ...settings, test: held.data });
    return { ...parts, notes: [...train.notes, ...held.notes, ...parts.notes] };
  });
  const result = await fitData(data, settings, { signal, onProgress, startedAt });
  // Not enumerable, so that the result stays plain data.
  return Object.defineProperty(result, 'predict', { value: predictorOf(result) }) as Fit;
}
