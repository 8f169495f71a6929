import { ParameterFitter, withValues } from '../../src/problems/regression/fitting/parameter-fitter.js';
import {
  type FittedRows,
  fittedPlacesOf,
  type Places,
} from '../../src/problems/regression/fitting/uncertainty.js';
import type { Formula } from '../../src/problems/regression/formula/formula.js';

/** Fits the numbers at `parameters` again, from where they stand. The others stay. */
export function refitted(
  formula: Formula,
  rows: FittedRows,
  parameters: readonly Places[] = fittedPlacesOf(formula, rows),
): Formula {
  const fitter = new ParameterFitter(formula, rows, parameters);
  const isDefined = fitter.settle(fitter.values, 50) < Infinity;
  return isDefined ? withValues(formula, parameters, fitter.values) : formula;
}
