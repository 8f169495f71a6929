import type { DataSet } from '../data/data-set.js';
import { call, type Formula, leaf } from '../formula/formula.js';
import { meanOf, spreadOf } from '../setup.js';

/** A column that the others explain but for this share of its square is left out as redundant. */
const REDUNDANT = 1e-9;

/**
 * Least squares by the sweep operator, which lets a column join or leave a solved fit at a cost of the
 * square of their number. Index 0 is the target. The other columns are of unit length.
 */
export class NormalEquations {
  /** The columns besides the target. */
  count: number = 0;
  private readonly width: number;
  /** Symmetric, so only the lower triangle is kept. */
  private readonly matrix: Float64Array;
  private readonly pivotColumn: Float64Array;

  constructor(maxColumns: number) {
    this.width = maxColumns + 1;
    this.matrix = new Float64Array(this.width * this.width);
    this.pivotColumn = new Float64Array(this.width);
  }

  /** Sets the dot product of two columns, the later one first. */
  set(row: number, column: number, product: number): void {
    this.matrix[row * this.width + column] = product;
  }

  /** Among the columns that have joined, minus the inverse of the matrix of their dot products. */
  at(row: number, column: number): number {
    return this.matrix[row > column ? row * this.width + column : column * this.width + row];
  }

  copy(source: NormalEquations): void {
    this.count = source.count;
    for (let row = 0; row <= this.count; row++)
      for (let column = 0; column <= row; column++) this.set(row, column, source.at(row, column));
  }

  /** The sum of squared residuals. */
  get squares(): number {
    return this.matrix[0];
  }

  weightOf(column: number): number {
    return this.matrix[column * this.width];
  }

  /** By how much `squares` would rise without a column that has joined. */
  worthOf(column: number): number {
    const weight = this.weightOf(column);
    return (weight * weight) / -this.at(column, column);
  }

  /** False for a redundant column, which stays out. */
  join(column: number): boolean {
    if (!(this.at(column, column) > REDUNDANT)) return false;
    this.sweep(column, 1);
    return true;
  }

  leave(column: number): void {
    this.sweep(column, -1);
  }

  private sweep(pivot: number, sign: number): void {
    const { matrix, width, count, pivotColumn } = this;
    for (let index = 0; index <= count; index++) pivotColumn[index] = this.at(index, pivot);
    const inverse = 1 / pivotColumn[pivot];
    for (let row = 0; row <= count; row++) {
      const factor = pivotColumn[row] * inverse;
      const offset = row * width;
      for (let column = 0; column <= row; column++) matrix[offset + column] -= factor * pivotColumn[column];
    }
    for (let index = 0; index <= count; index++) {
      const position = index > pivot ? index * width + pivot : pivot * width + index;
      matrix[position] = sign * pivotColumn[index] * inverse;
    }
    matrix[pivot * width + pivot] = -inverse;
  }
}

export function dot(left: Float64Array, right: Float64Array): number {
  let sum = 0;
  for (let row = 0; row < left.length; row++) sum += left[row] * right[row];
  return sum;
}

/** Least squares on every input, with an intercept: the baseline that a formula has to beat. */
export function linearModel({ inputs, target, variables, weights }: DataSet): Formula {
  const columns = [target, ...inputs].map((values) => {
    const mean = meanOf(values, weights);
    // What rounding leaves of a constant column is no signal.
    const isConstant = values.every((value) => value === values[0]);
    const length = isConstant ? Infinity : spreadOf(values, weights) * Math.sqrt(values.length);
    return {
      mean,
      length,
      unit: values.map((value, row) => (Math.sqrt(weights?.[row] ?? 1) * (value - mean)) / length),
    };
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
    (sum: Formula, { name, weight }) => call('+', sum, call('*', leaf(weight), leaf(name))),
    leaf(intercept),
  );
}
