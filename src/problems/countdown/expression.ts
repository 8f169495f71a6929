import Fraction from 'fraction.js';
import { ARITHMETIC, postorder, type Tree, toInfix, toRpn } from '../../engine/program-tree.js';
import type { Operator } from './rules.js';

export type Expression = Tree<Operator | number>;

/** How every command writes an answer. */
export interface Answer {
  value: number;
  /** Only where the value is no safe integer. */
  exactValue?: string;
  distance: number;
  operations: number;
  expression: string;
  rpn: string;
  steps: string[];
}

export function bindsTightly(operator: Operator): boolean {
  return operator === '*' || operator === '/';
}

export function expressionText(expression: Expression): string {
  return toInfix(expression, { operators: ARITHMETIC });
}

/** The pairs of parentheses in its text. */
export function pairsIn(expression: Expression): number {
  return expressionText(expression).split('(').length - 1;
}

export function numbersIn(expression: Expression): number[] {
  return postorder(expression).flatMap(({ label }) => (typeof label === 'number' ? label : []));
}

/** From left to right. */
export function operatorsIn({ label, children: [left, right] }: Expression): Operator[] {
  return typeof label === 'number' ? [] : [...operatorsIn(left), label, ...operatorsIn(right)];
}

const METHODS = { '+': 'add', '-': 'sub', '*': 'mul', '/': 'div' } as const;

/** Exact at any size. The divisor must not be zero. */
export function applyExactly(operator: Operator, left: Fraction, right: Fraction): Fraction {
  return left[METHODS[operator]](right);
}

/** The nearest double. `valueOf` rounds both terms before it divides, and so may miss it. */
export function nearestNumber({ s: sign, n: numerator, d: denominator }: Fraction): number {
  const [top, bottom] = [Number(numerator), Number(denominator)];
  if (bottom === 1 || Math.max(top, bottom) < 2 ** 53) return (Number(sign) * top) / bottom;
  const shift = Math.max(0, 64 + denominator.toString(2).length - numerator.toString(2).length);
  const scaled = numerator << BigInt(shift);
  // A remainder sets the last bit, so that a value just above a tie does not round as the tie.
  const quotient = (scaled / denominator) | (scaled % denominator === 0n ? 0n : 1n);
  return Number(sign * quotient) * 2 ** -shift;
}

export interface Step {
  operator: Operator;
  left: Fraction;
  right: Fraction;
  value: Fraction;
}

/** The exact value. `onStep` meets each step, operands first. */
export function evaluate({ label, children }: Expression, onStep: (step: Step) => void): Fraction {
  if (typeof label === 'number') return new Fraction(BigInt(label));
  const left = evaluate(children[0], onStep);
  const right = evaluate(children[1], onStep);
  const value = applyExactly(label, left, right);
  onStep({ operator: label, left, right, value });
  return value;
}

/** Such as `5 - (1/5)`. */
export function stepText(
  { operator, left, right }: Omit<Step, 'value'>,
  show = (value: Fraction): string => value.toFraction(),
): string {
  const operand = (value: Fraction): string =>
    value.d === 1n && value.s > 0 ? show(value) : `(${show(value)})`;
  return `${operand(left)} ${operator} ${operand(right)}`;
}

export function measure(exact: Fraction, target: number): Pick<Answer, 'value' | 'exactValue' | 'distance'> {
  const value = nearestNumber(exact);
  return {
    value,
    ...(exact.d === 1n && Number.isSafeInteger(value) ? {} : { exactValue: exact.toFraction() }),
    distance: nearestNumber(exact.sub(BigInt(target)).abs()),
  };
}

export function toAnswer(expression: Expression, target: number): Answer {
  const steps: string[] = [];
  const value = evaluate(expression, (step) => steps.push(`${stepText(step)} = ${step.value.toFraction()}`));
  // Spreading the measures into a new object takes five times as long.
  return Object.assign(measure(value, target), {
    operations: steps.length,
    expression: expressionText(expression),
    rpn: toRpn(expression),
    steps,
  });
}
