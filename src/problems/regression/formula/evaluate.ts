import type { BinaryOperator, Formula, UnaryOperator } from './formula.js';

/** What each operator means. None is protected. */
export const BINARY_FUNCTIONS: Record<BinaryOperator, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
};

export const UNARY_FUNCTIONS: Record<UnaryOperator, (operand: number) => number> = {
  sin: Math.sin,
  cos: Math.cos,
  exp: Math.exp,
  log: Math.log,
  sqrt: Math.sqrt,
};

/** Small enough to stay in the processor's cache, whatever the table's length. */
const BLOCK_ROWS = 1024;

/** A loop for each operator: one loop that calls the operator's function is five times slower. */
function combine(operator: BinaryOperator, left: Float64Array, right: Float64Array): void {
  const { length } = left;
  if (operator === '+') for (let row = 0; row < length; row++) left[row] += right[row];
  else if (operator === '-') for (let row = 0; row < length; row++) left[row] -= right[row];
  else if (operator === '*') for (let row = 0; row < length; row++) left[row] *= right[row];
  // Adding x - x turns an infinite x into NaN, which a later step cannot make finite again.
  else for (let row = 0; row < length; row++) left[row] = left[row] / right[row] + (right[row] - right[row]);
}

function transform(operator: UnaryOperator, values: Float64Array): void {
  const { length } = values;
  if (operator === 'sin') for (let row = 0; row < length; row++) values[row] = Math.sin(values[row]);
  else if (operator === 'cos') for (let row = 0; row < length; row++) values[row] = Math.cos(values[row]);
  else if (operator === 'log') for (let row = 0; row < length; row++) values[row] = Math.log(values[row]);
  else if (operator === 'sqrt') for (let row = 0; row < length; row++) values[row] = Math.sqrt(values[row]);
  else
    for (let row = 0; row < length; row++) values[row] = Math.exp(values[row]) + (values[row] - values[row]);
}

/** A formula's value on each row, in doubles. It is not finite on a row where any step of it is not. */
export function evaluate(
  formula: Formula,
  columnOf: (variable: string) => Float64Array,
  rows: number,
): Float64Array {
  const result = new Float64Array(rows);
  const spare: Float64Array[] = [];
  const write = (node: Formula, from: number, values: Float64Array, depth: number): void => {
    if (node.kind === 'number') values.fill(node.value);
    else if (node.kind === 'variable') values.set(columnOf(node.name).subarray(from, from + values.length));
    else if (node.kind === 'unary') {
      write(node.operand, from, values, depth);
      transform(node.operator, values);
    } else {
      spare[depth] ??= new Float64Array(values.length);
      write(node.left, from, values, depth);
      write(node.right, from, spare[depth].subarray(0, values.length), depth + 1);
      combine(node.operator, values, spare[depth]);
    }
  };
  for (let from = 0; from < rows; from += BLOCK_ROWS)
    write(formula, from, result.subarray(from, from + BLOCK_ROWS), 0);
  return result;
}
