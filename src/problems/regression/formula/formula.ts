import { InputError } from '../../../errors.js';

export const BINARY_OPERATORS = ['+', '-', '*', '/'] as const;
export const UNARY_OPERATORS = ['sin', 'cos', 'exp', 'log', 'sqrt'] as const;
export const OPERATORS = [...BINARY_OPERATORS, ...UNARY_OPERATORS] as const;

export type BinaryOperator = (typeof BINARY_OPERATORS)[number];
export type UnaryOperator = (typeof UNARY_OPERATORS)[number];
export type Operator = BinaryOperator | UnaryOperator;

export const MAX_FORMULA_SIZE = 1000;

/** A number may be negative; there is no unary minus. */
export type Formula =
  | { kind: 'number'; value: number }
  | { kind: 'variable'; name: string }
  | { kind: 'unary'; operator: UnaryOperator; operand: Formula }
  | { kind: 'binary'; operator: BinaryOperator; left: Formula; right: Formula };

export const number = (value: number): Formula => ({ kind: 'number', value });
export const variable = (name: string): Formula => ({ kind: 'variable', name });

export function unary(operator: UnaryOperator, operand: Formula): Formula {
  return { kind: 'unary', operator, operand };
}

export function binary(operator: BinaryOperator, left: Formula, right: Formula): Formula {
  return { kind: 'binary', operator, left, right };
}

export function isBinary(token: string): token is BinaryOperator {
  return (BINARY_OPERATORS as readonly string[]).includes(token);
}

export function isUnary(token: string): token is UnaryOperator {
  return (UNARY_OPERATORS as readonly string[]).includes(token);
}

export function isNumber(token: string): boolean {
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(token);
}

export function operandsOf(formula: Formula): Formula[] {
  if (formula.kind === 'binary') return [formula.left, formula.right];
  return formula.kind === 'unary' ? [formula.operand] : [];
}

/** The same node over other operands. */
export function withOperands(formula: Formula, [first, second]: Formula[]): Formula {
  if (formula.kind === 'binary') return binary(formula.operator, first, second);
  return formula.kind === 'unary' ? unary(formula.operator, first) : formula;
}

/** Every node, in postfix order. */
export function nodesOf(formula: Formula, nodes: Formula[] = []): Formula[] {
  for (const operand of operandsOf(formula)) nodesOf(operand, nodes);
  nodes.push(formula);
  return nodes;
}

export function sizeOf(formula: Formula): number {
  return nodesOf(formula).length;
}

export function operationsOf(formula: Formula): number {
  return nodesOf(formula).filter((node) => 'operator' in node).length;
}

export function numbersOf(formula: Formula): number[] {
  return nodesOf(formula).flatMap((node) => (node.kind === 'number' ? [node.value] : []));
}

/** The variables in use, each once, from left to right. */
export function variablesOf(formula: Formula): string[] {
  return [...new Set(nodesOf(formula).flatMap((node) => (node.kind === 'variable' ? [node.name] : [])))];
}

function tokenOf(node: Formula): string {
  if (node.kind === 'number') return String(node.value);
  return node.kind === 'variable' ? node.name : node.operator;
}

export function rpnOf(formula: Formula): string {
  return nodesOf(formula).map(tokenOf).join(' ');
}

/** Reads `rpn`. A token that is neither an operator nor a number is a variable. */
export function parseRpn(rpn: string): Formula {
  const tokens = rpn.trim().split(/\s+/, MAX_FORMULA_SIZE + 1);
  if (tokens[0] === '') throw new InputError('The formula is empty.');
  if (tokens.length > MAX_FORMULA_SIZE)
    throw new InputError(`A formula has at most ${MAX_FORMULA_SIZE} tokens.`);
  const stack: Formula[] = [];
  for (const [index, token] of tokens.entries()) {
    const pop = (): Formula => {
      if (stack.length > 0) return stack.pop() as Formula;
      throw new InputError(`Token ${index + 1} of the formula, "${token}", lacks an operand.`);
    };
    if (isBinary(token)) {
      const right = pop();
      stack.push(binary(token, pop(), right));
    } else if (isUnary(token)) stack.push(unary(token, pop()));
    else if (!isNumber(token)) stack.push(variable(token));
    else if (Number.isFinite(Number(token))) stack.push(number(Number(token)));
    else throw new InputError(`Token ${index + 1} of the formula is too large a number.`);
  }
  if (stack.length > 1) throw new InputError(`The formula leaves ${stack.length} values, not one.`);
  return stack[0];
}
