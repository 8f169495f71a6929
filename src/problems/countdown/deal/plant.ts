import type { Random } from '../../../engine/random.js';
import { type Expression, needsParentheses } from '../expression.js';
import { lowestValue, type Operator, operatorsOf, type Rules } from '../rules.js';

/** A legal expression whose steps are all whole. */
interface Planted {
  expression: Expression;
  value: number;
  size: number;
  pairs: number;
  operators: string;
}

const LONGEST_OPERAND = 3;
const CHOICES_PER_STEP = 3;

// Adding 0 turns -0 into 0.
const APPLY: Record<Operator, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right + 0,
  '/': (left, right) => (left % right === 0 ? left / right + 0 : Number.NaN),
};

function leaf(value: number): Planted {
  return { expression: value, value, size: 1, pairs: 0, operators: '' };
}

function legalJoins(left: Planted, right: Planted, rules: Rules): Planted[] {
  return operatorsOf(rules)
    .map((operator) => {
      const wraps = ({ expression }: Planted, side: 'left' | 'right'): number =>
        Number(typeof expression !== 'number' && needsParentheses(operator, expression.operator, side));
      return {
        expression: { operator, left: left.expression, right: right.expression },
        value: APPLY[operator](left.value, right.value),
        size: left.size + right.size,
        pairs: left.pairs + right.pairs + wraps(left, 'left') + wraps(right, 'right'),
        operators: left.operators + right.operators + operator,
      };
    })
    .filter(
      ({ value, pairs, operators }) =>
        Number.isSafeInteger(value) &&
        value >= lowestValue(rules) &&
        pairs <= (rules.maxParentheses ?? Infinity) &&
        !(rules.eachOperatorOnce && new Set(operators).size < operators.length),
    );
}

/** A random expression of the first few of these numbers. */
function operandFrom(numbers: number[], rules: Rules, random: Random): Planted {
  let operand = leaf(numbers[0]);
  for (const number of numbers.slice(1, 1 + random.below(LONGEST_OPERAND))) {
    const joins = legalJoins(operand, leaf(number), rules);
    if (joins.length === 0) break;
    operand = random.pick(joins);
  }
  return operand;
}

/**
 * Builds a legal expression of the numbers from left to right, each step leaning toward `aim`, so that
 * large and narrow ranges of targets are hit too. Null if it got stuck with numbers that must be used.
 */
export function plant(numbers: number[], aim: number, rules: Rules, random: Random): Planted | null {
  const order = rules.keepOrder ? numbers : random.shuffle([...numbers]);
  // Like a logarithm, but for 0 and negative values too.
  const gap = ({ value }: Planted): number => Math.abs(Math.asinh(value) - Math.asinh(aim));
  let total = leaf(order[0]);
  while (total.size < order.length) {
    const rest = order.slice(total.size);
    const operands = Array.from({ length: CHOICES_PER_STEP }, () => operandFrom(rest, rules, random));
    const joins = operands.flatMap((operand) => legalJoins(total, operand, rules));
    if (joins.length === 0) return rules.use === 'all' ? null : total;
    total = joins.reduce((best, join) => (gap(join) < gap(best) ? join : best));
  }
  return total;
}
