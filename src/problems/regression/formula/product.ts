import { ARITY_OF, type Code, joinsTerms, Op, opOf } from '../kernel/code.js';
import { exp, isRound, log } from '../kernel/kernel.js';

/** A formula in the form that laws have: a number times powers of variables, sums and functions. */
export interface Product {
  coefficient: number;
  factors: Factor[];
}

/** A power of a variable, of the sum of `operands`, or of a function of them. */
export interface Factor {
  op: Op;
  /** -1 unless it is one. */
  variable: number;
  operands: Product[];
  exponent: number;
}

export const [EXP, SQRT] = [opOf('exp'), opOf('sqrt')];
/** Without `^`, a power is written out, and no higher than this. */
const MOST_REPEATS = 8;

export const constant = (coefficient: number): Product => ({ coefficient, factors: [] });

export function variable(index: number, exponent: number = 1): Product {
  return { coefficient: 1, factors: [{ op: Op.variable, variable: index, operands: [], exponent }] };
}

export function applied(op: Op, ...operands: Product[]): Product {
  return { coefficient: 1, factors: [{ op, variable: -1, operands, exponent: 1 }] };
}

export const scaled = ({ coefficient, factors }: Product, by: number): Product => ({
  coefficient: coefficient * by,
  factors,
});

export const exponentOf = ({ factors }: Product, index: number): number =>
  factors.find((factor) => factor.variable === index)?.exponent ?? 0;

export function times(product: Product, other: Product): Product {
  const factors = product.factors.slice();
  for (const factor of other.factors) {
    const twin = factor.variable < 0 ? -1 : factors.findIndex(({ variable }) => variable === factor.variable);
    if (twin < 0) factors.push(factor);
    else if (factors[twin].exponent === -factor.exponent) factors.splice(twin, 1);
    else factors[twin] = { ...factor, exponent: factors[twin].exponent + factor.exponent };
  }
  return { coefficient: product.coefficient * other.coefficient, factors };
}

/** The root of a negative coefficient is taken as that of its size. */
export function raised({ coefficient, factors }: Product, power: number): Product {
  const size = Math.abs(coefficient) === 1 ? 1 : exp(power * log(Math.abs(coefficient)));
  return {
    coefficient: coefficient < 0 && Math.abs(power % 2) === 1 ? -size : size,
    factors: factors.map((factor) => ({ ...factor, exponent: factor.exponent * power })),
  };
}

export function termsOf(product: Product): Product[] {
  const { coefficient, factors } = product;
  const isSum = factors.length === 1 && factors[0].op === Op.add && factors[0].exponent === 1;
  return isSum ? factors[0].operands.map((term) => scaled(term, coefficient)) : [product];
}

export const plus = (product: Product, other: Product): Product =>
  applied(Op.add, ...termsOf(product), ...termsOf(other));

/** Every product inside another, each before its own parts. */
export function partsOf({ factors }: Product, parts: Product[] = []): Product[] {
  for (const { operands } of factors)
    for (const operand of operands) {
      parts.push(operand);
      partsOf(operand, parts);
    }
  return parts;
}

export function readProduct(code: Code, node: number = code.root): Product {
  const op: Op = code.ops[node];
  if (op === Op.constant) return constant(code.values[node]);
  if (op === Op.variable) return variable(code.values[node]);
  const b = readProduct(code, node - 1);
  if (ARITY_OF[op] === 1) return op === SQRT ? raised(b, 0.5) : applied(op, b);
  const a = readProduct(code, code.leftOf(node));
  if (joinsTerms(op)) return plus(a, op === Op.add ? b : scaled(b, -1));
  if (op === Op.multiply || op === Op.divide) return times(a, op === Op.divide ? raised(b, -1) : b);
  if (op !== Op.power) return applied(op, a, b);
  // An exponent that varies is left to `exp`.
  return b.factors.length === 0 ? raised(a, b.coefficient) : a;
}

/** Writes products as short postfix, in the operators at hand, which include `+`, `*` and `/`. */
export class ProductWriter {
  constructor(
    private readonly code: Code,
    private readonly has: (op: Op) => boolean,
  ) {}

  /** Adds it to the code. Factors with one exponent share it, as in (v / c)^2. */
  write({ coefficient, factors }: Product): void {
    const { code } = this;
    const powers: number[] = [];
    for (const { exponent } of factors) if (exponent > 0 && !powers.includes(exponent)) powers.push(exponent);
    let isEmpty = coefficient === 1 && powers.length > 0;
    if (!isEmpty) code.push(Op.constant, coefficient);
    for (const { exponent } of factors)
      if (exponent < 0 && !powers.includes(-exponent) && !powers.includes(exponent)) powers.push(exponent);
    for (const power of powers) {
      this.writePower(factors, power);
      if (!isEmpty) code.push(power > 0 ? Op.multiply : Op.divide, 0);
      isEmpty = false;
    }
  }

  /** A factor without its exponent. */
  writeBase({ op, variable, operands }: Factor): void {
    const { code } = this;
    if (op !== Op.add) {
      for (const operand of operands) this.write(operand);
      code.push(op, Math.max(0, variable));
      return;
    }
    const first = operands.find(({ coefficient }) => coefficient > 0) ?? operands[0];
    this.write(first);
    for (const term of operands) {
      if (term === first) continue;
      const subtracts = term.coefficient < 0 && this.has(Op.subtract);
      this.write(subtracts ? scaled(term, -1) : term);
      code.push(subtracts ? Op.subtract : Op.add, 0);
    }
  }

  /** The factors that have this exponent, over those that have the opposite, to the power of its size. */
  private writePower(factors: Factor[], exponent: number, power: number = Math.abs(exponent)): void {
    const { code } = this;
    const isRoot = isRound(power) && power % 1 > 0 && this.has(SQRT);
    const repeats = power > 1 && !this.has(Op.power);
    if (repeats) this.writePower(factors, exponent, Math.min(power, MOST_REPEATS) - 1);
    const start = code.length;
    for (let sign = 1; sign >= -1; sign -= 2)
      for (const factor of factors) {
        if (factor.exponent !== sign * exponent) continue;
        const isFirst = code.length === start;
        this.writeBase(factor);
        if (!isFirst) code.push(sign > 0 ? Op.multiply : Op.divide, 0);
      }
    if (repeats) code.push(Op.multiply, 0);
    else if (isRoot && power < 1) code.push(SQRT, 0);
    else if (power !== 1 && this.has(Op.power)) {
      code.push(Op.constant, power);
      code.push(Op.power, 0);
    }
  }
}
