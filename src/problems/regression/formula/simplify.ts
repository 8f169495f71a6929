import type { Grammar } from '../setup.js';
import { UNARY_FUNCTIONS } from './evaluate.js';
import {
  binary,
  type Formula,
  nodesOf,
  number,
  operandsOf,
  rpnOf,
  sizeOf,
  unary,
  withOperands,
} from './formula.js';

/** A coefficient times whole powers of formulas that are no products. */
interface Product {
  coefficient: number;
  factors: Map<string, { base: Formula; power: number }>;
}

/** Products by their factors. The constant is the one with none. */
type Sum = Map<string, Product>;

const isSum = (node: Formula): boolean => node.kind === 'binary' && '+-'.includes(node.operator);
const isCall = <Name extends string>(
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
    const scale = Math.exp(exponent.get('')?.coefficient ?? 0);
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
function productOf(formula: Formula, eager: boolean): Product {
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
function sumOf(formula: Formula, eager: boolean): Sum {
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
      if (hasScale) gather(binary('+', unary('log', split.rest), number(Math.log(split.scale))), coefficient);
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

function writeProduct({ coefficient, factors }: Product): Formula {
  const repeated = (sign: number): Formula[] =>
    [...factors.values()].flatMap(({ base, power }) => Array(Math.max(0, sign * power)).fill(base));
  const [above, below] = [repeated(1), repeated(-1)];
  if (coefficient === 0) return number(0);
  if (coefficient !== 1 || above.length === 0) above.unshift(number(coefficient));
  const times = (left: Formula, right: Formula): Formula => binary('*', left, right);
  return below.length > 0 ? binary('/', above.reduce(times), below.reduce(times)) : above.reduce(times);
}

function writeSum(sum: Sum, subtracts: boolean): Formula {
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

/** exp(a) * exp(b) as exp(a + b). */
function withOneExponential({ coefficient, factors }: Product): Product {
  let exponent = number(0);
  const others: Product['factors'] = new Map();
  for (const [key, { base, power }] of factors) {
    if (isCall(base, 'exp')) exponent = binary('+', exponent, binary('*', number(power), base.operand));
    else others.set(key, { base, power });
  }
  others.set('', { base: unary('exp', writeSum(sumOf(exponent, true), true)), power: 1 });
  return { coefficient, factors: others };
}

/** Other ways to write a node whose operands are simple already. */
function rewritingsOf(node: Formula, subtracts: boolean): Formula[] {
  if (node.kind === 'unary') {
    const { operator, operand } = node;
    if (operand.kind === 'number') return [number(UNARY_FUNCTIONS[operator](operand.value))];
    const undoes = operator === 'exp' ? 'log' : operator === 'log' ? 'exp' : '';
    return isCall(operand, undoes) ? [operand.operand] : [];
  }
  if (node.kind !== 'binary') return [];
  const sums = [false, true].map((eager) => writeSum(sumOf(node, eager), subtracts));
  if (isSum(node)) return sums;
  const products = [false, true].map((eager) => productOf(node, eager));
  return [...products.map(writeProduct), writeProduct(withOneExponential(products[1])), sums[1]];
}

export function isAllowed(formula: Formula, { operators, constants }: Omit<Grammar, 'maxSize'>): boolean {
  return nodesOf(formula).every((node) => {
    if (node.kind === 'variable') return true;
    if (node.kind !== 'number') return operators.includes(node.operator);
    return constants === 'fit'
      ? Number.isFinite(node.value)
      : constants !== 'none' && constants.includes(node.value);
  });
}

/**
 * The same function, as short as algebra readily makes it: like terms and factors cancel, and constants are
 * folded. It uses only what the grammar allows, so without numbers `x / x` stays where a 1 is needed.
 */
export function simplify(formula: Formula, grammar: Omit<Grammar, 'maxSize'>): Formula {
  const subtracts = grammar.operators.includes('-');
  const pass = (original: Formula): Formula => {
    const node = withOperands(original, operandsOf(original).map(pass));
    const candidates = rewritingsOf(node, subtracts).filter((candidate) => isAllowed(candidate, grammar));
    return [...candidates, node].reduce((best, candidate) =>
      sizeOf(candidate) < sizeOf(best) ? candidate : best,
    );
  };
  let simplest = pass(formula);
  for (let before = formula; sizeOf(simplest) < sizeOf(before); simplest = pass(simplest)) before = simplest;
  return simplest;
}
