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
import { inHornerForm } from './horner.js';
import { isCall, isSum, type Product, productOf, sumOf, writeProduct, writeSum } from './normal-form.js';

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

const isOne = (node: Formula): boolean =>
  node.kind === 'binary' && node.operator === '/' && rpnOf(node.left) === rpnOf(node.right);

/** Of two forms of one size, that without x / x is the plainer. */
const lengthOf = (formula: Formula): number => sizeOf(formula) + nodesOf(formula).filter(isOne).length / 1000;

/** 2 * x as x + x, and 1 as `one`, for a grammar that lacks those numbers. */
function spelledOut(node: Formula, one: Formula | undefined): Formula {
  if (node.kind === 'number') return node.value === 1 && one ? one : node;
  const [first, second] = operandsOf(node);
  const operands = operandsOf(node).map((operand) => spelledOut(operand, one));
  const isMultiple = node.kind === 'binary' && node.operator === '*' && first.kind === 'number';
  if (!isMultiple || ![2, 3].includes(first.value)) return withOperands(node, operands);
  return Array<Formula>(first.value)
    .fill(spelledOut(second, one))
    .reduce((sum, term) => binary('+', sum, term));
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
  // Dividing anything else by itself might divide by 0.
  const one = nodesOf(formula).find(isOne);
  const pass = (original: Formula): Formula => {
    const node = withOperands(original, operandsOf(original).map(pass));
    // Fitted weights seldom cancel, so multiplying out would gain them nothing.
    const expanded =
      grammar.constants !== 'fit' && node.kind === 'binary' ? inHornerForm(node, subtracts) : [];
    return [...rewritingsOf(node, subtracts), ...expanded]
      .map((candidate) => (isAllowed(candidate, grammar) ? candidate : spelledOut(candidate, one)))
      .filter((candidate) => isAllowed(candidate, grammar))
      .concat(node)
      .reduce((best, candidate) => (lengthOf(candidate) < lengthOf(best) ? candidate : best));
  };
  let simplest = pass(formula);
  for (let before = formula; sizeOf(simplest) < sizeOf(before); simplest = pass(simplest)) before = simplest;
  return simplest;
}
