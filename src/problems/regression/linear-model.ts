import type { DataSet } from './data/data-set.js';
import { NormalEquations } from './fitting/normal-equations.js';
import { binary, type Formula, number, variable } from './formula/formula.js';
import { meanOf, spreadOf } from './moments.js';

function dot(left: Float64Array, right: Float64Array): number {
  let sum = 0;
  for (let row = 0; row < left.length; row++) sum += left[row] * right[row];
  return sum;
}

/** Ordinary least squares on every input, with an intercept: the baseline that a formula has to beat. */
export function linearModel({ inputs, target, variables }: DataSet): Formula {
  const columns = [target, ...inputs].map((values) => {
    const mean = meanOf(values);
    // What rounding leaves of a constant column is no signal.
    const isConstant = values.every((value) => value === values[0]);
    const length = isConstant ? Infinity : spreadOf(values, mean) * Math.sqrt(values.length);
    return { mean, length, unit: values.map((value) => (value - mean) / length) };
  });
  const equations = new NormalEquations(inputs.length);
  equations.count = inputs.length;
  for (const [row, { unit }] of columns.entries()) {
    for (let column = 0; column <= row; column++) equations.set(row, column, dot(unit, columns[column].unit));
  }
  const [goal] = columns;
  const terms = variables
    .map((name, index) => ({ name, column: index + 1, ...columns[index + 1] }))
    .filter(({ column }) => equations.join(column))
    .map((term) => ({ ...term, weight: (equations.weightOf(term.column) * goal.length) / term.length }));
  const intercept = terms.reduce((sum, { weight, mean }) => sum - weight * mean, goal.mean);
  return terms.reduce(
    (sum: Formula, { name, weight }) => binary('+', sum, binary('*', number(weight), variable(name))),
    number(intercept),
  );
}
