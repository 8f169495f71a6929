import * as z from 'zod';
import { InputError } from '../../errors.js';
import { quote } from '../../tables/cells.js';
import { type Input, inputsOf, MAX_LEVELS, type NamedColumn, valuesOf } from './data/categories.js';
import { MAX_INPUTS, rowsWhere } from './data/data-set.js';
import { NO_HEADER, type WantedColumns } from './data/match-columns.js';
import {
  evaluate,
  type Formula,
  operatorsBeside,
  parseFormula,
  sizeOf,
  variablesOf,
} from './formula/formula.js';
import type { Interval } from './formula/operators.js';

export const categoriesSchema = z.record(z.string(), z.array(z.string()).min(2).max(MAX_LEVELS));

export const MODEL_VERSION = 2;

const stored = z.object({ rpn: z.string() });

/** What a prediction needs of a fit's result. Only `rpn` is read, as tokens; nothing in it is run. */
export const modelSchema = z.object({
  modelVersion: z.literal(MODEL_VERSION),
  inputs: z.array(z.string().min(1)).min(1).max(MAX_INPUTS),
  variables: z.array(z.string()),
  units: z.record(z.string(), z.string().optional()).optional(),
  categories: categoriesSchema.optional(),
  ranges: z.record(z.string(), z.object({ low: z.number(), high: z.number() })).optional(),
  notes: z.unknown().optional(),
  best: stored,
  front: z.array(stored).default([]),
});

/** One formula of a fit, ready for new rows. */
export class Predictor {
  /** It needs only the columns that the formula uses. */
  readonly wanted: WantedColumns;
  private readonly used = new Map<string, Input>();
  private readonly formula: Formula;

  /** With `maxSize`, it takes the most accurate formula of the front that has no more nodes. */
  constructor(
    private readonly model: Omit<z.infer<typeof modelSchema>, 'modelVersion'>,
    maxSize?: number,
  ) {
    const { inputs: names, variables, units, categories, best, front, notes } = model;
    const formula = (maxSize === undefined ? [best] : front)
      .map(({ rpn }) => parseFormula(rpn, operatorsBeside(variables)))
      .findLast((each) => sizeOf(each) <= (maxSize ?? Infinity));
    if (!formula) throw new InputError(`No formula of the front has ${maxSize} nodes or fewer.`);
    this.formula = formula;
    const all = inputsOf(names, categories);
    for (const variable of variablesOf(formula)) {
      const input = all[variables.indexOf(variable)];
      if (!input)
        throw new InputError(`The formula holds ${quote(variable)}, which is no input, operator or number.`);
      this.used.set(variable, input);
    }
    const needed = [...new Set([...this.used.values()].map(({ column }) => column))];
    this.wanted = { names, needed, units, categories, arePlaces: String(notes).startsWith(NO_HEADER) };
  }

  /** From the `needed` columns. Not finite on a row where an input is missing or a step is undefined. */
  predict(columns: NamedColumn[], rows: number): Float64Array {
    const values = new Map<string, Float64Array>();
    for (const [variable, input] of this.used)
      values.set(variable, valuesOf(input, columns[this.wanted.needed.indexOf(input.column)]));
    return evaluate(this.formula, (variable) => values.get(variable) as Float64Array, rows);
  }

  /** A column's training range, and the rows that lie outside it. */
  extrapolationIn({ name, values }: NamedColumn): Interval & { rows: Int32Array } {
    const { low = -Infinity, high = Infinity } = this.model.ranges?.[name] ?? {};
    return { low, high, rows: rowsWhere(values.length, (row) => values[row] < low || values[row] > high) };
  }
}
