import { bindsTightly, needsParentheses } from '../expression.js';
import { OPERATORS, type Operator, type Rules } from '../rules.js';

/**
 * What the rules on operators and parentheses must remember of an expression, in one integer: the operators
 * used, the precedence of the top one, and the pairs of parentheses. Without such rules every shape is 0.
 */
export type Shape = number;

export const NUMBER_SHAPE: Shape = 0;
export const ILLEGAL_SHAPE: Shape = -1;

const USED_OPERATORS = 0b1111;
const LOOSE_TOP = 1 << 4;
const TIGHT_TOP = 1 << 5;
const PAIRS_SHIFT = 6;

function pairsAsOperand(shape: Shape, parent: Operator, side: 'left' | 'right'): number {
  const isNumber = (shape & (LOOSE_TOP | TIGHT_TOP)) === 0;
  const wrapped = !isNumber && needsParentheses(parent, shape & TIGHT_TOP ? '*' : '+', side);
  return (shape >> PAIRS_SHIFT) + (wrapped ? 1 : 0);
}

export class Shapes {
  /** Whether any expression of this many numbers can break a rule by its shape. */
  readonly restricted: boolean;
  /** Whether `a + b` may be legal where `b + a` is not. */
  readonly orderMatters: boolean;
  private readonly eachOperatorOnce: boolean;
  private readonly maxPairs: number | null;

  constructor(rules: Rules, numberCount: number) {
    const mostPairsPossible = numberCount - 2;
    this.maxPairs = (rules.maxParentheses ?? Infinity) < mostPairsPossible ? rules.maxParentheses : null;
    this.eachOperatorOnce = rules.eachOperatorOnce;
    this.restricted = this.eachOperatorOnce || this.maxPairs !== null;
    this.orderMatters = rules.keepOrder || this.maxPairs !== null;
  }

  /** The shape of `left operator right`, or ILLEGAL_SHAPE. */
  join(operator: Operator, left: Shape, right: Shape): Shape {
    let shape = 0;
    if (this.eachOperatorOnce) {
      const own = 1 << OPERATORS.indexOf(operator);
      if (((left & right) | ((left | right) & own)) & USED_OPERATORS) return ILLEGAL_SHAPE;
      shape = (left | right | own) & USED_OPERATORS;
    }
    if (this.maxPairs === null) return shape;
    const pairs = pairsAsOperand(left, operator, 'left') + pairsAsOperand(right, operator, 'right');
    if (pairs > this.maxPairs) return ILLEGAL_SHAPE;
    return shape | (bindsTightly(operator) ? TIGHT_TOP : LOOSE_TOP) | (pairs << PAIRS_SHIFT);
  }
}
