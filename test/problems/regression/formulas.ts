import fc from 'fast-check';
import { Random } from '../../../src/engine/random.js';
import type { DataSet } from '../../../src/problems/regression/data/data-set.js';
import { parseFormula } from '../../../src/problems/regression/formula/formula.js';
import { OPERATOR_TABLE, OPERATORS } from '../../../src/problems/regression/formula/operators.js';

export const parseRpn = (rpn: string) => parseFormula(rpn, OPERATORS);

const STEPS: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  sin: Math.sin,
  cos: Math.cos,
  exp: Math.exp,
  log: Math.log,
  sqrt: Math.sqrt,
  '^': Math.pow,
  abs: Math.abs,
  tanh: Math.tanh,
  atan: Math.atan,
  min: Math.min,
  max: Math.max,
};

/** A stack machine that shares nothing with the product. NaN where any step is not finite. */
export function plainValues(rpn: string, { variables, inputs, target }: DataSet): number[] {
  return Array.from(target, (_, row) => {
    const stack: number[] = [];
    for (const token of rpn.split(' ')) {
      const step = STEPS[token];
      const operands = stack.splice(stack.length - (step?.length ?? 0)) as [number, number];
      const leaf = variables.includes(token) ? inputs[variables.indexOf(token)][row] : Number(token);
      stack.push(step ? step(...operands) : leaf);
      if (!Number.isFinite(stack.at(-1))) return Number.NaN;
    }
    return stack[0];
  });
}

export function plainError(rpn: string, data: DataSet): number {
  const squares = plainValues(rpn, data).map((value, row) => (value - data.target[row]) ** 2);
  return Math.sqrt(squares.reduce((sum, square) => sum + square) / squares.length);
}

/** Rows of x and y, drawn between `from` and `to`. */
export function dataOf(
  rows: number,
  target: (x: number, y: number, random: Random) => number,
  { from = 0.5, to = 4, seed = 'rows' } = {},
): DataSet {
  const random = new Random(seed);
  const inputs = [0, 1].map(() => new Float64Array(rows).map(() => from + (to - from) * random.fraction()));
  const values = inputs[0].map((x, row) => target(x, inputs[1][row], random));
  return { names: ['x', 'y'], variables: ['x', 'y'], inputs, targetName: 'f', target: values };
}

export function anyRpn(
  leaves: string[],
  operators: readonly string[] = OPERATORS,
  depth = 4,
): fc.Arbitrary<string> {
  const leaf = fc.constantFrom(...leaves);
  if (depth === 0) return leaf;
  const operand = anyRpn(leaves, operators, depth - 1);
  const node = fc
    .tuple(fc.constantFrom(...operators), operand, operand)
    .map(([operator, a, b]) =>
      OPERATOR_TABLE[operator].arity === 2 ? `${a} ${b} ${operator}` : `${a} ${operator}`,
    );
  return fc.oneof(leaf, { arbitrary: node, weight: 4 });
}
