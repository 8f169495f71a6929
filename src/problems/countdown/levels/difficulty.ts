import Fraction from 'fraction.js';
import { pairsIn } from '../check/shape.js';
import { applyExactly, type Expression } from '../expression.js';
import type { Operator } from '../rules.js';

// Bits of effort: each one halves the chance that a player thinks of a solution.
const OPERATOR_BITS: Record<Operator, number> = { '+': 0, '-': 1, '*': 1, '/': 3 };
const REAL_WORK_BITS = 5;
const FRACTION_BITS = 5;
const PARENTHESES_BITS = 0.5;

/** `7 - 7`, `7 / 7`, `7 * 1` or a step with 0: a way to be rid of a number, which players try first. */
function isFree(operator: Operator, left: Fraction, right: Fraction): boolean {
  if (left.equals(0) || right.equals(0)) return true;
  if (operator === '*') return left.equals(1) || right.equals(1);
  return (operator !== '+' && left.equals(right)) || (operator === '/' && right.equals(1));
}

/** How hard one solution is to think of, in bits. */
export function effortOf(solution: Expression): number {
  let bits = PARENTHESES_BITS * pairsIn(solution);
  const evaluate = (node: Expression): Fraction => {
    if (typeof node === 'number') return new Fraction(BigInt(node));
    const [left, right] = [evaluate(node.left), evaluate(node.right)];
    const value = applyExactly(node.operator, left, right);
    bits += OPERATOR_BITS[node.operator] + Math.log2(1 + value.abs().valueOf());
    if (!isFree(node.operator, left, right)) bits += REAL_WORK_BITS;
    if (value.d !== 1n) bits += FRACTION_BITS;
    return value;
  };
  evaluate(solution);
  return bits;
}

/**
 * The bits of effort to find any one of these solutions, which should be all that differ by more than
 * symmetry. Their chances add up, so twice as many of the same effort are one bit easier.
 */
export function difficultyOf(solutions: Expression[]): number {
  return -Math.log2(solutions.reduce((chance: number, solution) => chance + 2 ** -effortOf(solution), 0));
}
