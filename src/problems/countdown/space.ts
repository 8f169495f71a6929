import { parseRpn } from '../../engine/program-tree.js';
import type { Operator } from '../../exact/language.js';
import { CountingTable, type Space } from '../../exact/space.js';
import { type Answer, type Expression, toAnswer } from './expression.js';
import type { Puzzle, Rules } from './rules.js';
import { handOf, ILLEGAL_SHAPE, NUMBER_SHAPE } from './solver/hand.js';
import { checkLimit } from './solver/limits.js';
import type { Move } from './solver/subsets.js';
import { approximate, distanceBetween, keyOf, type Value } from './solver/values.js';

/**
 * A puzzle as a typed language, which lets each number be used once: an expression's type is the subset of the
 * numbers in it. Its two cells hold its value and its shape.
 */
export function puzzleSpace(puzzle: Puzzle, rules: Rules): Space<Answer, Float64Array> {
  checkLimit(puzzle.numbers, rules, 'fast');
  const { numbers, subsets, shapes, step, most, safe } = handOf(puzzle.numbers, rules, 'every tree');
  // A safe integer stands for itself, and the nth other value is n + 0.5.
  const others: Value[] = [];
  const cellByKey = new Map<unknown, number>();
  const valueIn = (cell: number): Value => (Number.isInteger(cell) ? cell : others[cell - 0.5]);
  function cellOf(value: Value): number {
    if (typeof value === 'number') return value;
    const key = keyOf(value);
    if (!cellByKey.has(key)) cellByKey.set(key, others.push(value) - 0.5);
    return cellByKey.get(key) as number;
  }
  const applyOf =
    ({ operator }: Move): Operator<Float64Array>['apply'] =>
    (cells, result, operands) => {
      const shape = shapes.join(operator, cells[operands[0] + 1], cells[operands[1] + 1]);
      if (shape === ILLEGAL_SHAPE) return false;
      const value = step(operator, valueIn(cells[operands[0]]), valueIn(cells[operands[1]]));
      if (value === null) return false;
      cells[result] = cellOf(value);
      cells[result + 1] = shape;
      return true;
    };
  const operators = subsets.ofSize.flat().flatMap((subset) =>
    subsets.splitsOf(subset).flatMap(({ smaller, larger, moves }) =>
      moves.map((move) => ({
        name: move.operator,
        takes: (move.knownOnLeft ? [smaller, larger] : [larger, smaller]).map(String),
        gives: String(subset),
        apply: applyOf(move),
      })),
    ),
  );
  const leaves = subsets.ofSize[1].map((subset) => {
    const number = numbers[Math.log2(subset)];
    return { name: String(number), gives: String(subset), outputs: Float64Array.of(number, NUMBER_SHAPE) };
  });
  const returns = String(2 ** numbers.length - 1);
  // Fractions are slow, and each takes memory outside the table.
  const cellCost = safe ? 3 : 100;
  return {
    table: new CountingTable({ leaves, operators, returns, maxSize: 2 * most - 1, cellCost }),
    target: { error: (cells, at) => approximate(distanceBetween(valueIn(cells[at]), puzzle.target)) },
    enough: 0,
    returnsAnyType: rules.use === 'any',
    behaviourOf: ([value]) => [value],
    describe(tokens) {
      const labels = tokens.map((token) => (/\d/.test(token) ? Number(token) : token));
      const expression = parseRpn(labels, (label) => (typeof label === 'number' ? 0 : 2));
      return toAnswer(expression as Expression, puzzle.target);
    },
  };
}
