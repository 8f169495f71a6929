import { parseRpn, postorder, type Tree, tree } from '../../../engine/program-tree.js';
import { InputError, withPlace } from '../../../errors.js';
import { loopOf, OPERATOR_TABLE, OPERATORS, type OperatorName } from './operators.js';

export const MAX_FORMULA_SIZE = 1000;
/** Small enough to stay in the processor's cache, whatever the table's length. */
const BLOCK_ROWS = 1024;

/** A leaf is a number or a variable's name. A number may be negative; there is no unary minus. */
export type Formula = Tree<string | number>;

export const leaf: (label: string | number) => Formula = tree;
export const call: (operator: OperatorName, ...operands: Formula[]) => Formula = tree<string | number>;

/** Undefined for a leaf, even one that has an operator's name. */
export function operatorOf({ label, children }: Formula): OperatorName | undefined {
  return children.length > 0 ? (label as OperatorName) : undefined;
}

export const isSum = ({ label }: Formula): boolean => label === '+' || label === '-';
export const isProduct = ({ label }: Formula): boolean => label === '*' || label === '/';
export const sizeOf = ({ children }: Formula): number =>
  children.reduce((size, child) => size + sizeOf(child), 1);

export function numbersOf(formula: Formula): number[] {
  return postorder(formula).flatMap(({ label }) => (typeof label === 'number' ? [label] : []));
}

/** The variables in use, each once, from left to right. */
export function variablesOf(formula: Formula): string[] {
  const leaves = postorder(formula).filter(({ children }) => children.length === 0);
  return [...new Set(leaves.flatMap(({ label }) => (typeof label === 'string' ? [label] : [])))];
}

export function isNumber(token: string): boolean {
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(token);
}

/** No variable has one of these names, whichever operators are in use. Stored formulas rely on the list. */
const RESERVED = ['+', '-', '*', '/', 'sin', 'cos', 'exp', 'log', 'sqrt'];

/** Names as tokens of an `rpn` over the operators in use. One that can be a token stays as it is. */
export function variablesFor(names: string[], inUse: readonly string[] = []): string[] {
  const operators = [...RESERVED, ...inUse];
  const isToken = (name: string): boolean =>
    !(/\s|^$/.test(name) || operators.includes(name) || isNumber(name));
  const taken = new Set(names.filter(isToken));
  return names.map((name) => {
    if (isToken(name)) return name;
    let token = name.trim().replace(/\s+/g, '_');
    while (!isToken(token) || taken.has(token)) token += '_';
    taken.add(token);
    return token;
  });
}

/** Those that a formula over these variables may hold. A column keeps its name when an operator of that name is added. */
export function operatorsBeside(variables: readonly string[]): OperatorName[] {
  return OPERATORS.filter((name) => !variables.includes(name));
}

/** A token that is neither a number nor one of `operators` is a variable. */
export function parseFormula(rpn: string, operators: readonly OperatorName[]): Formula {
  const tokens = rpn.match(/\S+/g) ?? [];
  if (tokens.length > MAX_FORMULA_SIZE)
    throw new InputError(`A formula has at most ${MAX_FORMULA_SIZE} tokens.`);
  const labels = tokens.map((token) => (isNumber(token) ? Number(token) : token));
  return withPlace('The formula', () =>
    parseRpn(labels, (label, position) => {
      if (label === Infinity || label === -Infinity)
        throw new InputError(`token ${position + 1} is too large a number.`);
      return operators.includes(label as OperatorName) ? OPERATOR_TABLE[label as OperatorName].arity : 0;
    }),
  );
}

/** A formula's value on each row, in doubles. It is not finite on a row where any step of it is not. */
export function evaluate(
  formula: Formula,
  columnOf: (variable: string) => Float64Array,
  rows: number,
): Float64Array {
  const block = Math.min(rows, BLOCK_ROWS);
  // `cells` is a stack of blocks, on which a node's values take the place of its first operand's.
  let [top, highest] = [0, 0];
  const steps = postorder(formula).map((node): ((from: number, count: number) => void) => {
    const { label, children } = node;
    const operator = operatorOf(node);
    const at = top - children.length * block;
    top = at + block;
    highest = Math.max(highest, top);
    if (typeof label === 'number') return (_, count) => cells.fill(label, at, at + count);
    if (!operator) return (from, count) => cells.set(columnOf(label).subarray(from, from + count), at);
    const [loop, operands] = [loopOf(operator), Int32Array.of(at, at + block)];
    return (_, count) => loop(cells, at, operands, 0, count);
  });
  const cells = new Float64Array(highest);
  const result = new Float64Array(rows);
  for (let from = 0; from < rows; from += block) {
    const count = Math.min(block, rows - from);
    for (const step of steps) step(from, count);
    result.set(cells.subarray(0, count), from);
  }
  return result;
}
