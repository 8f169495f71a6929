import { postorder, toRpn } from '../../../engine/program-tree.js';
import { exp, isRound, log } from '../kernel/kernel.js';
import type { Grammar } from '../setup.js';
import { call, type Formula, isProduct, isSum, leaf, operatorOf, sizeOf } from './formula.js';
import { OPERATOR_TABLE, type OperatorName } from './operators.js';

type Vocabulary = Omit<Grammar, 'maxSize'>;

/** A coefficient times powers of formulas. A base is a product only under an exponent that is not whole. */
interface Product {
  coefficient: number;
  factors: Map<string, { base: Formula; power: number }>;
}

/** Products by their factors. The constant is the one with none. */
type Sum = Map<string, Product>;

const times = (left: Formula, right: Formula): Formula => call('*', left, right);

/** That of a square root, or of a power by a number. */
export function exponentOf(node: Formula): number | undefined {
  if (operatorOf(node) === 'sqrt') return 0.5;
  const exponent = operatorOf(node) === '^' && node.children[1].label;
  return typeof exponent === 'number' ? exponent : undefined;
}

/** A product with a factor such as x^1.37, which is never negative, so that a power of it can be taken apart. */
const holdsOddPower = (node: Formula): boolean =>
  isProduct(node) && node.children.some((factor) => !isRound(exponentOf(factor) ?? 1));

/** f(-x) is f(x) times this. */
const PARITY: Partial<Record<OperatorName, number>> = { sin: -1, tanh: -1, atan: -1, cos: 1, abs: 1 };

const startsNegative = (node: Formula): boolean =>
  isSum(node) || isProduct(node)
    ? startsNegative(node.children[0])
    : typeof node.label === 'number' && node.label < 0;

/** The parity of an odd or even function whose operand starts with a minus, and else 0. */
const mirroringOf = (node: Formula): number =>
  (node.children.length === 1 && startsNegative(node.children[0]) && PARITY[node.label as OperatorName]) || 0;

const mirrored = ({ label, children }: Formula): Formula => ({
  label,
  children: [writeSum(sumOf(call('-', leaf(0), children[0]), false), true)],
});

/** Splits off a positive number that only scales a formula: 2 from 2x + 4. */
function splitScale(node: Formula): { scale: number; rest: Formula } {
  if (operatorOf(node) === 'exp') {
    const exponent = sumOf(node.children[0], false);
    const scale = exp(exponent.get('')?.coefficient ?? 0);
    exponent.delete('');
    return { scale, rest: call('exp', writeSum(exponent, true)) };
  }
  if (!isSum(node) && !isProduct(node)) return { scale: 1, rest: node };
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
    if (power > 0) product.coefficient *= value ** power;
    else product.coefficient /= value ** -power;
  };
  const gather = (node: Formula, power: number, splits: boolean): void => {
    // The root of x^2 is not x, and that of x * y is no product of roots where both are negative.
    const [exponent, isWhole] = [exponentOf(node), Number.isInteger(power)];
    if (typeof node.label === 'number') scaleBy(node.label, power);
    else if (exponent !== undefined && (isWhole || exponent % 2 !== 0))
      gather(node.children[0], power * exponent, splits);
    else if (isProduct(node) && (isWhole || holdsOddPower(node))) {
      gather(node.children[0], power, splits);
      gather(node.children[1], node.label === '*' ? power : -power, splits);
    } else if (splits && isWhole && mirroringOf(node) < 0) {
      scaleBy(-1, power);
      gather(mirrored(node), power, false);
    } else if (splits) {
      const { scale, rest } = splitScale(node);
      scaleBy(scale, power);
      gather(rest, power, false);
    } else {
      const key = toRpn(node);
      const total = power + (product.factors.get(key)?.power ?? 0);
      const opens = Number.isInteger(total) && (isProduct(node) || exponent !== undefined);
      if (total === 0 || opens) product.factors.delete(key);
      else product.factors.set(key, { base: node, power: total });
      if (opens) gather(node, total, false);
    }
  };
  gather(formula, 1, eager);
  return product;
}

/** With `eager`, a number times a sum is multiplied out, and log(2x) becomes log(x) + log(2). */
function sumOf(formula: Formula, eager: boolean): Sum {
  const sum: Sum = new Map();
  const gather = (node: Formula, scale: number): void => {
    if (isSum(node)) {
      gather(node.children[0], scale);
      gather(node.children[1], node.label === '+' ? scale : -scale);
      return;
    }
    const { factors, coefficient: own } = productOf(node, false);
    const coefficient = own * scale;
    const [sole] = factors.values();
    if (eager && factors.size === 1 && sole.power === 1) {
      const split = operatorOf(sole.base) === 'log' ? splitScale(sole.base.children[0]) : undefined;
      const hasScale = split !== undefined && Math.abs(split.scale - 1) > 1e-12;
      if (hasScale) gather(call('+', call('log', split.rest), leaf(log(split.scale))), coefficient);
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
  if (coefficient === 0) return leaf(0);
  const [above, below]: Formula[][] = [[], []];
  // Several roots go under one.
  const roots = [...factors].filter(([, { power }]) => Math.abs(power) === 0.5);
  const sharesRoot = roots.length > 1;
  for (const { base, power } of factors.values()) {
    const size = Math.abs(power);
    const raised = size === 1 ? base : size === 0.5 ? call('sqrt', base) : call('^', base, leaf(size));
    if (size !== 0.5 || !sharesRoot) (power > 0 ? above : below).push(raised);
  }
  if (sharesRoot) {
    const sign = roots.some(([, { power }]) => power > 0) ? 2 : -2;
    const squares = roots.map(([key, { base, power }]) => [key, { base, power: sign * power }] as const);
    (sign > 0 ? above : below).push(
      call('sqrt', writeProduct({ coefficient: 1, factors: new Map(squares) })),
    );
  }
  if (coefficient !== 1 || above.length === 0) above.unshift(leaf(coefficient));
  return below.length > 0 ? call('/', above.reduce(times), below.reduce(times)) : above.reduce(times);
}

function writeSum(sum: Sum, subtracts: boolean): Formula {
  const terms = [...sum.values()].sort((a, b) => Number(a.factors.size === 0) - Number(b.factors.size === 0));
  if (terms.length === 0) return leaf(0);
  // A sum that begins with a positive term needs no factor of -1.
  const positive = terms.findIndex(({ coefficient }) => coefficient > 0);
  const [first] = terms.splice(Math.max(0, positive), 1);
  return terms.reduce((written, { coefficient, factors }) => {
    const sign = subtracts && coefficient < 0 ? -1 : 1;
    return call(sign < 0 ? '-' : '+', written, writeProduct({ coefficient: sign * coefficient, factors }));
  }, writeProduct(first));
}

/** Multiplying out can double the terms with every operator. */
const MAX_TERMS = 40;

/** The terms that are left once every product of sums is multiplied out, or null if they are too many. */
function termsOf(node: Formula): Product[] | null {
  if (!isSum(node) && node.label !== '*') return [...sumOf(node, false).values()];
  const [left, right] = node.children.map(termsOf);
  if (!left || !right) return null;
  if (node.label === '+') return [...left, ...right];
  if (node.label === '-')
    return [...left, ...right.map((term) => ({ ...term, coefficient: -term.coefficient }))];
  if (left.length * right.length > MAX_TERMS) return null;
  return left.flatMap((a) =>
    right.flatMap((b) => [...sumOf(call('*', writeProduct(a), writeProduct(b)), false).values()]),
  );
}

const added = (terms: Formula[]): Formula => terms.reduce((sum, term) => call('+', sum, term));
const collected = (terms: Formula[]): Sum => sumOf(added(terms), false);

/** Takes out the factor that most terms share, again and again. */
function nested(terms: Product[], subtracts: boolean): Formula {
  // A term that is the factor alone stays outside, where it needs no 1.
  const holds = ({ factors }: Product, key: string): boolean => {
    const power = factors.get(key)?.power ?? 0;
    return power >= (factors.size > 1 ? 1 : 2) && power <= MAX_TERMS;
  };
  const [shared] = terms
    .flatMap(({ factors }) => [...factors])
    // Dividing by a product or a power would open it, and never use it up.
    .filter(([, { base }]) => !isProduct(base) && exponentOf(base) === undefined)
    .map(([key, { base }]) => ({ base, inside: terms.filter((term) => holds(term, key)) }))
    .sort((a, b) => b.inside.length - a.inside.length);
  if (!shared || shared.inside.length < 2)
    return writeSum(new Map(terms.map((term, index) => [`${index}`, term])), subtracts);
  const quotients = collected(shared.inside.map((term) => call('/', writeProduct(term), shared.base)));
  const product = call('*', nested([...quotients.values()], subtracts), shared.base);
  const outside = terms.filter((term) => !shared.inside.includes(term));
  return outside.length === 0
    ? product
    : writeSum(collected([product, nested(outside, subtracts)]), subtracts);
}

/** A polynomial in Horner's form, such as (x * x + x) * x + x, whatever it is a polynomial of. */
function inHornerForm(formula: Formula, subtracts: boolean): Formula[] {
  const terms = termsOf(formula);
  return terms?.length ? [nested([...collected(terms.map(writeProduct)).values()], subtracts)] : [];
}

/** exp(a) * exp(b) as exp(a + b). */
function withOneExponential({ coefficient, factors }: Product): Product {
  let exponent = leaf(0);
  const others: Product['factors'] = new Map();
  for (const [key, { base, power }] of factors) {
    if (operatorOf(base) === 'exp') exponent = call('+', exponent, call('*', leaf(power), base.children[0]));
    else others.set(key, { base, power });
  }
  others.set('', { base: call('exp', writeSum(sumOf(exponent, true), true)), power: 1 });
  return { coefficient, factors: others };
}

/** exp(c * log(x) + y) as x^c * exp(y). */
function withLogsRaised(exponent: Formula): Formula {
  const sum = sumOf(exponent, false);
  const powers = [...sum].flatMap(([term, { coefficient, factors }]) => {
    const found = [...factors].find(([, { base, power }]) => power === 1 && operatorOf(base) === 'log');
    if (!found) return [];
    sum.delete(term);
    factors.delete(found[0]);
    return call('^', found[1].base.children[0], writeProduct({ coefficient, factors }));
  });
  if (sum.size > 0) powers.push(call('exp', writeSum(sum, true)));
  return writeProduct(productOf(powers.reduce(times, leaf(1)), false));
}

const isOne = (node: Formula): boolean =>
  node.label === '/' && toRpn(node.children[0]) === toRpn(node.children[1]);

/** Such as x / x, tanh(-3 * x), exp(t)^0.4, (x / y^1.37)^0.4 and a / exp(0.4 * t). */
const isClumsy = (node: Formula): boolean =>
  isOne(node) ||
  mirroringOf(node) !== 0 ||
  (operatorOf(node) === '^' && (operatorOf(node.children[0]) === 'exp' || holdsOddPower(node.children[0]))) ||
  (operatorOf(node) === '/' && operatorOf(node.children[1]) === 'exp');

/** Of two forms of one size, the less clumsy is the plainer. */
const lengthOf = (formula: Formula): number =>
  sizeOf(formula) + postorder(formula).filter(isClumsy).length / 1000;

const factorsOf = (node: Formula): Formula[] =>
  node.label === '*' ? node.children.flatMap(factorsOf) : [node];

/** 2 * x as x + x, x^2 as x * x, a root as a power, and 1 as `one`, where the grammar lacks the first. */
function spelledOut(node: Formula, grammar: Vocabulary, one: Formula | undefined): Formula {
  if (isAllowed(node, grammar)) return node;
  if (node.label === 1 && one) return one;
  const children = node.children.map((child) => spelledOut(child, grammar, one));
  const [first, second] = children;
  const [exponent, spelled] = [exponentOf(node) ?? 0, { label: node.label, children }];
  if (isAllowed(spelled, grammar)) return node.label === '*' ? factorsOf(spelled).reduce(times) : spelled;
  if (operatorOf(node) === 'sqrt') return call('^', first, leaf(0.5));
  if (isRound(exponent) && exponent > 1 && exponent <= MAX_TERMS)
    return [
      ...Array(Math.floor(exponent)).fill(first),
      ...(exponent % 1 ? [call('sqrt', first)] : []),
    ].reduce(times);
  const count = node.label === '*' && node.children[0].label;
  return count === 2 || count === 3 ? added(Array(count).fill(second)) : spelled;
}

/** Other ways to write a node whose operands are simple already. */
function rewritingsOf(node: Formula, subtracts: boolean): Formula[] {
  const operator = operatorOf(node);
  if (!operator) return [];
  if (!isSum(node) && !isProduct(node) && exponentOf(node) === undefined) {
    const [first] = node.children;
    const values = node.children.map(({ label }) => label);
    if (values.every((value) => typeof value === 'number'))
      return [leaf(OPERATOR_TABLE[operator].value(values[0], values[1]))];
    if ((operator === 'min' || operator === 'max') && toRpn(first) === toRpn(node.children[1]))
      return [first];
    if (mirroringOf(node) > 0) return [mirrored(node)];
    if (operator === 'exp') return [withLogsRaised(first)];
    return operator === 'log' && operatorOf(first) === 'exp' ? first.children : [];
  }
  const sums = [false, true].map((eager) => writeSum(sumOf(node, eager), subtracts));
  if (isSum(node)) return sums;
  const products = [false, true].map((eager) => productOf(node, eager));
  return [...products.map(writeProduct), writeProduct(withOneExponential(products[1])), sums[1]];
}

export function isAllowed(formula: Formula, { operators, constants }: Vocabulary): boolean {
  return postorder(formula).every((node) => {
    const [operator, { label }] = [operatorOf(node), node];
    if (typeof label !== 'number') return !operator || operators.includes(operator);
    return constants === 'fit' ? Number.isFinite(label) : constants !== 'none' && constants.includes(label);
  });
}

/**
 * The same function, as short as algebra readily makes it: like terms and factors cancel, and constants are
 * folded. It uses only what the grammar allows, so without numbers `x / x` stays where a 1 is needed.
 */
export function simplify(formula: Formula, grammar: Vocabulary): Formula {
  const subtracts = grammar.operators.includes('-');
  // Dividing anything else by itself might divide by 0.
  const one = postorder(formula).find(isOne);
  const pass = (original: Formula): Formula => {
    const node = { label: original.label, children: original.children.map(pass) };
    // Fitted weights seldom cancel, so multiplying out would gain them nothing.
    const expanded =
      grammar.constants !== 'fit' && (isSum(node) || isProduct(node)) ? inHornerForm(node, subtracts) : [];
    return [...rewritingsOf(node, subtracts), ...expanded]
      .map((candidate) => spelledOut(candidate, grammar, one))
      .filter((candidate) => isAllowed(candidate, grammar))
      .concat(node)
      .reduce((best, candidate) => (lengthOf(candidate) < lengthOf(best) ? candidate : best));
  };
  let simplest = pass(formula);
  for (let before = formula; sizeOf(simplest) < sizeOf(before); simplest = pass(simplest)) before = simplest;
  return simplest;
}
