import Fraction from 'fraction.js';
import { nearestNumber } from '../expression.js';
import { lowestValue, type Rules } from '../rules.js';

/** Operators by their position in OPERATORS. */
export const ADD = 0;
export const SUBTRACT = 1;
export const MULTIPLY = 2;
export const DIVIDE = 3;

const LARGEST = Number.MAX_SAFE_INTEGER;

/** Exact values in numbered slots. A step that the rules forbid, or that passes 2^53, is refused. */
export class Registers {
  readonly numerators: Float64Array;
  /** Positive, and in lowest terms. */
  readonly denominators: Float64Array;
  /** Steps tried, legal or not. */
  applications: number = 0;
  private readonly lowest: number;
  private readonly fractions: boolean;

  constructor(count: number, rules: Rules) {
    this.numerators = new Float64Array(count);
    this.denominators = new Float64Array(count).fill(1);
    this.lowest = Math.max(lowestValue(rules), -LARGEST);
    this.fractions = rules.values === 'rational';
  }

  numberAt(slot: number): number {
    return this.fractions ? this.numerators[slot] / this.denominators[slot] : this.numerators[slot];
  }

  /** The nearest double to the exact distance, as the solver reports it. */
  distanceTo(target: number, slot: number): number {
    const numerator = this.numerators[slot];
    if (!this.fractions) return Math.abs(numerator - target);
    const denominator = this.denominators[slot];
    const scaled = target * denominator;
    if (Math.abs(scaled) + Math.abs(numerator) <= LARGEST) return Math.abs(numerator - scaled) / denominator;
    return nearestNumber(this.exactDistanceTo(target, slot));
  }

  exactDistanceTo(target: number, slot: number): Fraction {
    const value = new Fraction(BigInt(this.numerators[slot]), BigInt(this.denominators[slot]));
    return value.sub(BigInt(target)).abs();
  }

  /**
   * Distances with denominators p and q differ by at least 1 / pq. So where two of them round to one double,
   * this holds for the one with the larger denominator.
   */
  roundsCoarsely(distance: number, slot: number): boolean {
    const denominator = this.denominators[slot];
    return denominator === 1 ? distance > LARGEST : distance * denominator * denominator >= 2 ** 51;
  }

  /** Stores `left operator right` in slot `into`, if that step is legal. */
  apply(operator: number, left: number, right: number, into: number): boolean {
    this.applications++;
    if (this.fractions) return this.applyToFractions(operator, left, right, into);
    const { numerators } = this;
    const a = numerators[left];
    const b = numerators[right];
    const value =
      operator === ADD ? a + b : operator === SUBTRACT ? a - b : operator === MULTIPLY ? a * b : a / b;
    // Below 2^53 a quotient with a remainder never rounds to a whole number.
    if (!(value >= this.lowest && value <= LARGEST && value === Math.floor(value))) return false;
    numerators[into] = value;
    return true;
  }

  private applyToFractions(operator: number, left: number, right: number, into: number): boolean {
    const { numerators, denominators } = this;
    const first = numerators[left] * (operator === MULTIPLY ? numerators[right] : denominators[right]);
    const second = operator < MULTIPLY ? numerators[right] * denominators[left] : 0;
    const numerator = operator === SUBTRACT ? first - second : first + second;
    const denominator = denominators[left] * (operator === DIVIDE ? numerators[right] : denominators[right]);
    const largest = Math.max(Math.abs(first), Math.abs(second), Math.abs(numerator), Math.abs(denominator));
    if (denominator === 0 || largest > LARGEST) return false;
    let divisor = Math.abs(denominator);
    for (let rest = divisor === 1 ? 0 : Math.abs(numerator); rest > 0; ) {
      const remainder = divisor % rest;
      divisor = rest;
      rest = remainder;
    }
    numerators[into] = numerator / (divisor * Math.sign(denominator));
    denominators[into] = Math.abs(denominator) / divisor;
    return true;
  }
}
