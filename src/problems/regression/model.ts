import { z } from 'zod';
import { InputError } from '../../errors.js';
import { quote } from '../../tables/cells.js';
import { type Input, inputsOf, MAX_LEVELS, type NamedColumn, valuesOf } from './data/categories.js';
import { MAX_INPUTS } from './data/data-set.js';
import {
  evaluate,
  type Formula,
  operatorsBeside,
  parseFormula,
  sizeOf,
  variablesOf,
} from './formula/formula.js';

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
  best: stored,
  front: z.array(stored).default([]),
});

/** One formula of a fit, ready for new rows. */
export class Predictor {
  /** The columns that the formula uses. */
  readonly needed: string[];
  private readonly used = new Map<string, Input>();
  private readonly formula: Formula;

  /** With `maxSize`, it takes the most accurate formula of the front that has no more nodes. */
  constructor(
    { inputs, variables, categories, best, front }: Omit<z.infer<typeof modelSchema>, 'modelVersion'>,
    maxSize?: number,
  ) {
    const formulaOf = ({ rpn }: { rpn: string }): Formula => parseFormula(rpn, operatorsBeside(variables));
    const formula =
      maxSize === undefined
        ? formulaOf(best)
        : front.map(formulaOf).findLast((each) => sizeOf(each) <= maxSize);
    if (!formula) throw new InputError(`No formula of the front has ${maxSize} nodes or fewer.`);
    this.formula = formula;
    const all = inputsOf(inputs, categories);
    for (const variable of variablesOf(formula)) {
      const input = all[variables.indexOf(variable)];
      if (!input)
        throw new InputError(`The formula holds ${quote(variable)}, which is no input, operator or number.`);
      this.used.set(variable, input);
    }
    this.needed = [...new Set([...this.used.values()].map(({ column }) => column))];
  }

  /** From the `needed` columns, in order. Not finite on a row where an input is missing or a step is undefined. */
  predict(columns: NamedColumn[], rows: number): Float64Array {
    const values = new Map(
      [...this.used].map(([variable, input]) => [
        variable,
        valuesOf(input, columns[this.needed.indexOf(input.column)]),
      ]),
    );
    return evaluate(this.formula, (variable) => values.get(variable) as Float64Array, rows);
  }
}
