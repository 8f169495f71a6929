import { exp, log } from './elementary.js';
import { binary, type Formula, number, rpnOf, unary } from './formula.js';

/** A coefficient times whole powers of formulas that are no products. */
export interface Product {
  coefficient: number;
  factors: Map<string, { base: Formula; power: number }>;
}

/** Products by their factors. The constant is the one with none. */
export type Sum = Map<string, Product>;

export const isSum = (node: Formula): boolean => node.kind === 'binary' && '+-'.includes(node.operator);
export const isCall = <Name extends string>(
  node: Formula,
  name: Name,
): node is Formula & { kind: 'unary'; operator: Name } => node.kind === 'unary' && node.operator === name;

/** Splits off a positive number that only scales a formula: 2 from 2x + 4, or from sqrt(4x). */
function splitScale(node: Formula): { scale: number; rest: Formula } {
  if (isCall(node, 'sqrt')) {
    const { scale, rest } = splitScale(node.operand);
    return { scale: Math.sqrt(scale), rest: unary('sqrt', rest) };
  }
  if (isCall(node, 'exp')) {
    const exponent = sumOf(node.operand, false);
    const scale = exp(exponent.get('')?.coefficient ?? 0);
    exponent.delete('');
    return { scale, rest: unary('exp', writeSum(exponent, true)) };
  }
  if (node.kind !== 'binary') return { scale: 1, rest: node };
  const sum = sumOf(node, false);
  const terms = [...sum.values()].filter(({ factors }) => factors.size > 0);
  if (terms.length === 0 || terms.some(({ coefficient }) => Math.abs(coefficient) === 1))
    return { scale: 1, rest: node };
  const scale = Math.abs((terms.find(({ coefficient }) => coefficient > 0) ?? terms[0]).coefficient);
  for (const term of sum.values()) term.coefficient /= scale;
  return { scale, rest: writeSum(sum, true) };
}

/** With `eager`, the factors' own scales are gathered into the coefficient. */
export function productOf(formula: Formula, eager: boolean): Product {
  const product: Product = { coefficient: 1, factors: new Map() };
  const scaleBy = (value: number, power: number): void => {
    product.coefficient = power > 0 ? product.coefficient * value : product.coefficient / value;
  };
  const gather = (node: Formula, power: number, splits: boolean): void => {
    if (node.kind === 'number') scaleBy(node.value, power);
    else if (node.kind === 'binary' && !isSum(node)) {
      gather(node.left, power, splits);
      gather(node.right, node.operator === '*' ? power : -power, splits);
    } else if (splits) {
      const { scale, rest } = splitScale(node);
      scaleBy(scale, power);
      gather(rest, power, false);
    } else {
      const key = rpnOf(node);
      const total = power + (product.factors.get(key)?.power ?? 0);
      const isSquaredRoot = Math.abs(total) === 2 && isCall(node, 'sqrt');
      if (total === 0 || isSquaredRoot) product.factors.delete(key);
      else product.factors.set(key, { base: node, power: total });
      if (isSquaredRoot) gather(node.operand, power, false);
    }
  };
  gather(formula, 1, eager);
  return product;
}

/** With `eager`, a number times a sum is multiplied out, and log(2x) becomes log(x) + log(2). */
export function sumOf(formula: Formula, eager: boolean): Sum {
  const sum: Sum = new Map();
  const gather = (node: Formula, scale: number): void => {
    if (node.kind === 'binary' && isSum(node)) {
      gather(node.left, scale);
      gather(node.right, node.operator === '+' ? scale : -scale);
      return;
    }
    const { factors, coefficient: own } = productOf(node, false);
    const coefficient = own * scale;
    const [sole] = factors.values();
    if (eager && factors.size === 1 && sole.power === 1) {
      const split = isCall(sole.base, 'log') ? splitScale(sole.base.operand) : undefined;
      const hasScale = split !== undefined && Math.abs(split.scale - 1) > 1e-12;
      if (hasScale) gather(binary('+', unary('log', split.rest), number(log(split.scale))), coefficient);
      else if (isSum(sole.base)) gather(sole.base, coefficient);
      if (hasScale || isSum(sole.base)) return;
    }
    const key = [...factors]
      .map(([base, { power }]) => `${base} ^${power}`)
      .sort()
      .join(' ');
    const total = coefficient + (sum.get(key)?.coefficient ?? 0);
    if (total === 0) sum.delete(key);
    else sum.set(key, { coefficient: total, factors });
  };
  gather(formula, 1);
  return sum;
}

export function writeProduct({ coefficient, factors }: Product): Formula {
  const repeated = (sign: number): Formula[] =>
    [...factors.values()].flatMap(({ base, power }) => Array(Math.max(0, sign * power)).fill(base));
  const [above, below] = [repeated(1), repeated(-1)];
  if (coefficient === 0) return number(0);
  if (coefficient !== 1 || above.length === 0) above.unshift(number(coefficient));
  const times = (left: Formula, right: Formula): Formula => binary('*', left, right);
  return below.length > 0 ? binary('/', above.reduce(times), below.reduce(times)) : above.reduce(times);
}

export function writeSum(sum: Sum, subtracts: boolean): Formula {
  const terms = [...sum.values()].sort((a, b) => Number(a.factors.size === 0) - Number(b.factors.size === 0));
  if (terms.length === 0) return number(0);
  // A sum that begins with a positive term needs no factor of -1.
  const [first] = terms.splice(
    Math.max(
      0,
      terms.findIndex(({ coefficient }) => coefficient > 0),
    ),
    1,
  );
  return terms.reduce((written, { coefficient, factors }) => {
    const sign = subtracts && coefficient < 0 ? -1 : 1;
    return binary(sign < 0 ? '-' : '+', written, writeProduct({ coefficient: sign * coefficient, factors }));
  }, writeProduct(first));
}
