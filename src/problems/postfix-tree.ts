import type { ProgramNode } from './problem.js';

/** The tree of well-formed postfix labels. */
export function postfixTree(
  labels: readonly string[],
  arityOf: (label: string, position: number) => number,
): ProgramNode {
  const stack: ProgramNode[] = [];
  for (const [position, label] of labels.entries()) {
    stack.push({ label, children: stack.splice(stack.length - arityOf(label, position)) });
  }
  return stack[0];
}
