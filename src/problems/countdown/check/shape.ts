import { listText, plural } from '../../../format.js';
import { type Expression, toInfix } from '../expression.js';
import type { Operator, Rules } from '../rules.js';

export function numbersIn(expression: Expression): number[] {
  if (typeof expression === 'number') return [expression];
  return [...numbersIn(expression.left), ...numbersIn(expression.right)];
}

export function operatorsIn(expression: Expression): Operator[] {
  if (typeof expression === 'number') return [];
  return [...operatorsIn(expression.left), expression.operator, ...operatorsIn(expression.right)];
}

export function pairsIn(expression: Expression): number {
  return toInfix(expression).split('(').length - 1;
}

function unusedFault(used: number[], given: number[]): string | undefined {
  const unused = [...given];
  for (const number of used) unused.splice(unused.indexOf(number), 1);
  if (unused.length === 0) return undefined;
  return `${listText(unused.map(String))} ${unused.length === 1 ? 'is' : 'are'} unused`;
}

function isInOrder(used: number[], given: number[]): boolean {
  let matched = 0;
  for (const number of given) if (number === used[matched]) matched++;
  return matched === used.length;
}

/** The first rule of the whole expression that is broken. Its numbers must be among those given. */
export function shapeFault(expression: Expression, given: number[], rules: Rules): string | undefined {
  const used = numbersIn(expression);
  const unused = rules.use === 'all' && unusedFault(used, given);
  if (unused) return unused;
  const repeated = operatorsIn(expression).find((operator, index, all) => all.indexOf(operator) < index);
  if (rules.eachOperatorOnce && repeated)
    return `${repeated} is used twice, and each operator may be used once`;
  if (rules.keepOrder && !isInOrder(used, given))
    return `the numbers are not in the order ${given.join(' ')}`;
  const pairs = pairsIn(expression);
  if (pairs > (rules.maxParentheses ?? Infinity)) {
    return `${toInfix(expression)} has ${plural(pairs, 'pair')} of parentheses, and the limit is ${rules.maxParentheses}`;
  }
  return undefined;
}
