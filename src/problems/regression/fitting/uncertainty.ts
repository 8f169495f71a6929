import { sum } from 'd3-array';
import { lossOn } from '../answer.js';
import type { Form } from '../formula/form.js';
import type { Formula } from '../formula/formula.js';
import { Code } from '../kernel/code.js';
import { weightsOf } from '../loss.js';
import { type FittedRows, ParameterFitter } from './parameter-fitter.js';

export interface Parameter {
  name: string;
  value: number;
  /** Null where no row is left over to show the noise. */
  standardError: number | null;
}

/**
 * How well the rows determine a fitted form's parameters, and which of them stand in for each other. The noise is
 * what error bars say, or else what the residuals show.
 */
export function uncertaintyOf(
  form: Form,
  rows: FittedRows,
): { estimates: Parameter[]; confounded: number[][] } {
  const fitter = new ParameterFitter(form, rows);
  const { axes, confounded } = fitter.factorise();
  const count = rows.target.length;
  // The kernel's functions lack the last two digits, which may be all the noise.
  const squares = count * lossOn(form.formula, rows) ** 2;
  // Residuals are scaled by `weightsOf`, where error bars give 1 / σ².
  const [scaled, given] = [weightsOf(rows), rows.weights].map((weights) => weights?.[0] ?? 1);
  const noise = rows.weighting === 'sigma' ? scaled / given : squares / Math.max(0, count - axes.length);
  const estimates = fitter.values.map((value, index) => {
    const variance = noise * sum(axes, ({ mix, square }) => mix[index] ** 2 / square);
    return {
      name: form.parameters[index].name,
      value,
      standardError: noise < Infinity ? Math.sqrt(variance) : null,
    };
  });
  return { estimates, confounded };
}

/** A formula as a form, whose parameters are the numbers that tuning may change. */
export function asForm(formula: Formula, { variables }: FittedRows): Form {
  const code = Code.of(formula, variables);
  return { formula, parameters: code.constantsAt(code.root).map((node) => ({ name: '', places: [node] })) };
}

/** A formula's fitted numbers, as `c1`, `c2` and so on. Of those that stand in for each other, the last is taken as given. */
export function parametersOf(formula: Formula, rows: FittedRows): Parameter[] {
  const { estimates, confounded } = uncertaintyOf(asForm(formula, rows), rows);
  return estimates
    .filter((_, index) => !confounded.some((set) => set.at(-1) === index))
    .map((estimate, index) => ({ ...estimate, name: `c${index + 1}` }));
}
