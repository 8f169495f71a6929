import type { Presenter, ProgramNode } from '../problem.js';
import type { Answer } from './expression.js';
import type { PuzzleInstance } from './instance.js';
import { OPERATORS } from './rules.js';

function treeOf(rpn: string): ProgramNode {
  const stack: ProgramNode[] = [];
  for (const label of rpn.split(' ')) {
    const children = OPERATORS.some((operator) => operator === label) ? stack.splice(-2) : [];
    stack.push({ label, children });
  }
  return stack[0];
}

export const countdownPresenter: Presenter<PuzzleInstance, Answer> = {
  errorName: 'distance',
  instanceName: 'puzzle',
  label: ({ numbers, target }) => `${numbers.join(' ')} → ${target}`,
  view: ({ expression, rpn, steps }) => ({
    text: expression,
    tree: treeOf(rpn),
    forms: [...(steps.length > 0 ? [{ label: 'Steps', lines: steps }] : []), { label: 'RPN', lines: [rpn] }],
  }),
  references: [],
};
