import Fraction from 'fraction.js';
import { applyExactly, nearestNumber } from '../expression.js';
import { lowestValue, type Operator, type Rules } from '../rules.js';

/** An exact value. A safe integer is always a plain number, so each value has one form. */
export type Value = number | Fraction;

function toFraction(value: Value): Fraction {
  return typeof value === 'number' ? new Fraction(BigInt(value)) : value;
}

function applyRoughly(operator: Operator, left: number, right: number): number {
  if (operator === '+') return left + right;
  if (operator === '-') return left - right;
  // Adding 0 turns -0 into 0.
  return (operator === '*' ? left * right : left / right) + 0;
}

/** The divisor must not be zero. */
export function calculate(operator: Operator, left: Value, right: Value): Value {
  if (typeof left === 'number' && typeof right === 'number') {
    // Safe integers never give a safe integer by rounding, not even as a quotient.
    const result = applyRoughly(operator, left, right);
    if (Number.isSafeInteger(result)) return result;
    if (operator === '/') return new Fraction(BigInt(left), BigInt(right));
  }
  const exact = applyExactly(operator, toFraction(left), toFraction(right));
  return exact.d === 1n && exact.n <= Number.MAX_SAFE_INTEGER ? Number(exact.s * exact.n) : exact;
}

/** Gives the value of one step, or null where the rules forbid it. */
export type Step = (operator: Operator, left: Value, right: Value) => Value | null;

export function stepUnder(rules: Rules, lowest: number = lowestValue(rules)): Step {
  const whole = rules.values !== 'rational';
  return (operator, left, right) => {
    if (operator === '/') {
      if (right === 0) return null;
      const small = typeof left === 'number' && typeof right === 'number';
      if (whole && small && !Number.isInteger(left / right)) return null;
    }
    const value = calculate(operator, left, right);
    if (typeof value === 'number') return value >= lowest ? value : null;
    return (whole && value.d !== 1n) || (value.s < 0n && lowest >= 0) ? null : value;
  };
}

export function approximate(value: Value): number {
  return typeof value === 'number' ? value : nearestNumber(value);
}

export function distanceBetween(value: Value, target: number): Value {
  const difference = calculate('-', value, target);
  return typeof difference === 'number' ? Math.abs(difference) : difference.abs();
}

export function isLess(a: Value, b: Value): boolean {
  return typeof a === 'number' && typeof b === 'number' ? a < b : toFraction(a).lt(toFraction(b));
}

export function areEqual(a: Value, b: Value): boolean {
  return typeof a === 'number' || typeof b === 'number' ? a === b : a.equals(b);
}

/** Equal for equal values, as the key of a Map. */
export function keyOf(value: Value): number | string {
  return typeof value === 'number' ? value : `${value.s * value.n}/${value.d}`;
}
