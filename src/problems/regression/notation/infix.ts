import type { DataSet } from '../data/data-set.js';
import { type BinaryOperator, binary, type Formula, number, type UnaryOperator } from '../formula/formula.js';

/** What turns a variable back into its column's name. */
export type Naming = Pick<DataSet, 'names' | 'variables'>;

/** How one language writes the parts of a formula. */
export interface Dialect {
  name(name: string): string;
  number(value: number): string;
  call(operator: UnaryOperator, operand: string): string;
  group(inner: string): string;
  times: string;
  /** A fraction that sets its operands apart by itself. Otherwise division is `/`. */
  fraction?(numerator: string, denominator: string): string;
}

export const PLAIN_DIALECT: Omit<Dialect, 'name'> = {
  number: String,
  call: (operator, operand) => `${operator}(${operand})`,
  group: (inner) => `(${inner})`,
  times: '*',
};

const PRECEDENCE: Record<BinaryOperator, number> = { '+': 1, '-': 1, '*': 2, '/': 2 };
const TIGHTEST = 3;

/** A term without the minus sign that it starts with, if it has one. Moving a sign rounds nothing. */
function withoutSign(term: Formula): Formula | undefined {
  if (term.kind === 'number') return term.value < 0 ? number(-term.value) : undefined;
  if (term.kind !== 'binary' || PRECEDENCE[term.operator] === 1) return undefined;
  const left = withoutSign(term.left);
  return left && binary(term.operator, left, term.right);
}

/** Read back from left to right, the text makes the same steps as the formula, and so the same doubles. */
export function infixOf(formula: Formula, dialect: Dialect, naming?: Naming): string {
  const precedenceOf = (node: Formula): number =>
    node.kind !== 'binary' || (node.operator === '/' && dialect.fraction)
      ? TIGHTEST
      : PRECEDENCE[node.operator];

  const write = (node: Formula): string => {
    if (node.kind === 'number') return dialect.number(node.value);
    if (node.kind === 'variable') {
      return dialect.name(naming?.names[naming.variables.indexOf(node.name)] ?? node.name);
    }
    if (node.kind === 'unary') return dialect.call(node.operator, write(node.operand));
    if (node.operator === '/' && dialect.fraction)
      return dialect.fraction(write(node.left), write(node.right));
    const precedence = PRECEDENCE[node.operator];
    const unsigned = precedence === 1 ? withoutSign(node.right) : undefined;
    const operator = unsigned ? (node.operator === '+' ? '-' : '+') : node.operator;
    const [left, right] = [write(node.left), write(unsigned ?? node.right)];
    return [
      precedenceOf(node.left) < precedence ? dialect.group(left) : left,
      operator === '*' ? dialect.times : operator,
      precedenceOf(node.right) <= precedence || right.startsWith('-') ? dialect.group(right) : right,
    ].join(' ');
  };
  return write(formula);
}
