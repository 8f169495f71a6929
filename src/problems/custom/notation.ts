import type { ProgramNode } from '../problem.js';

/** A name of signs alone, such as `+` or `&&`, stands between its two operands. */
function isInfix({ label, children }: ProgramNode): boolean {
  return children.length === 2 && !/[\p{L}\p{N}]/u.test(label);
}

/** A user's operators have no known precedence, so every inner one gets parentheses. */
export function expressionOf(node: ProgramNode): string {
  const { label, children } = node;
  if (children.length === 0) return label;
  if (!isInfix(node)) return `${label}(${children.map(expressionOf).join(', ')})`;
  const operand = (child: ProgramNode): string =>
    isInfix(child) ? `(${expressionOf(child)})` : expressionOf(child);
  return children.map(operand).join(` ${label} `);
}
