import type { Operator as ExactOperator, Language } from '../../exact/language.js';
import { UNARY_FUNCTIONS } from './formula/evaluate.js';
import { type BinaryOperator, isBinary, type UnaryOperator } from './formula/formula.js';
import type { Setup } from './setup.js';

type Apply = ExactOperator<Float64Array>['apply'];

const TYPE = 'number';

/** The loop adds up `value - value`, which stays 0 only while every value is finite. */
function applyBinary(operator: BinaryOperator): Apply {
  const kind = '+-*/'.indexOf(operator);
  return (cells, result, operands, from, to) => {
    const left = operands[0];
    const right = operands[1];
    let zero = 0;
    for (let row = from; row < to; row++) {
      const a = cells[left + row];
      const b = cells[right + row];
      const value = kind < 2 ? (kind === 0 ? a + b : a - b) : kind === 2 ? a * b : a / b;
      // Adding 0 turns -0 into 0, which no legal step can tell from it.
      cells[result + row] = value + 0;
      zero += value - value;
    }
    return zero === 0;
  };
}

function applyUnary(operator: UnaryOperator): Apply {
  const compute = UNARY_FUNCTIONS[operator];
  return (cells, result, operands, from, to) => {
    const operand = operands[0];
    for (let row = from; row < to; row++) {
      const value = compute(cells[operand + row]);
      if (!Number.isFinite(value)) return false;
      cells[result + row] = value;
    }
    return true;
  };
}

/** The formulas without fitted numbers, in doubles. One with a step that is not finite on some row is illegal. */
export function languageOf({ train, operators, constants, maxSize }: Setup): Language<Float64Array> {
  const numbers = Array.isArray(constants) ? constants : [];
  return {
    leaves: [
      ...train.variables.map((name, index) => ({ name, gives: TYPE, outputs: train.inputs[index] })),
      ...numbers.map((value) => ({
        name: String(value),
        gives: TYPE,
        // Made only on use, since a table may have too many rows for any proof.
        get outputs(): Float64Array {
          return new Float64Array(train.target.length).fill(value);
        },
      })),
    ],
    operators: operators.map((name) =>
      isBinary(name)
        ? {
            name,
            takes: [TYPE, TYPE],
            gives: TYPE,
            commutes: name === '+' || name === '*',
            apply: applyBinary(name),
          }
        : { name, takes: [TYPE], gives: TYPE, apply: applyUnary(name) },
    ),
    returns: TYPE,
    maxSize,
    cellCost: 3,
  };
}
