import { type FittedRows, ParameterFitter } from '../../src/problems/regression/fitting/parameter-fitter.js';
import { asForm } from '../../src/problems/regression/fitting/uncertainty.js';
import { type Places, withValues } from '../../src/problems/regression/formula/form.js';
import type { Formula } from '../../src/problems/regression/formula/formula.js';

/** Fits the numbers at `at` again, or else all, from where they stand. The others stay. */
export function refitted(formula: Formula, rows: FittedRows, at?: readonly Places[]): Formula {
  const form = at
    ? { formula, parameters: at.map((places) => ({ name: '', places })) }
    : asForm(formula, rows);
  const fitter = new ParameterFitter(form, rows);
  const isDefined = fitter.settle(fitter.values, 50) < Infinity;
  return isDefined ? withValues(form, fitter.values) : formula;
}
