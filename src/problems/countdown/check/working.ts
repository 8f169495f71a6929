import Fraction from 'fraction.js';
import { tree } from '../../../engine/program-tree.js';
import { listText, plural, shortened } from '../../../format.js';
import {
  applyExactly,
  type Expression,
  expressionText,
  numbersIn,
  operatorsIn,
  pairsIn,
  stepText,
} from '../expression.js';
import { lowestValue, type Operator, type Rules } from '../rules.js';
import { Fault, parseTerm, type Term, type Token, type WrittenStep } from './parse.js';

/** A given number or a step's result, and how it was made. */
interface Operand {
  value: Fraction;
  expression: Expression;
}

/** There is no `result` where a fault leaves it unknown. */
export type Judgement = { fault?: string; result?: Operand; isUnreadable?: boolean };

function show(value: Fraction): string {
  return shortened(value.toFraction(), 60);
}

function calculate(operator: Operator, left: Fraction, right: Fraction): Fraction {
  if (operator !== '/' || right.n !== 0n) return applyExactly(operator, left, right);
  throw new Fault(`${stepText({ operator, left, right }, show)} divides by zero`);
}

function claimedValue({ label, children: [left, right] }: Term): Fraction {
  return typeof label === 'string' ? calculate(label, claimedValue(left), claimedValue(right)) : label;
}

function stepFault(operator: Operator, value: Fraction, rules: Rules): string | undefined {
  if (!rules.operators.includes(operator))
    return `uses ${operator}, and only ${[...rules.operators].join(' ')} may be used`;
  if (value.d !== 1n && rules.values !== 'rational') return 'has a remainder';
  if (value.s < 0 && lowestValue(rules) >= 0) return 'is negative';
  if (value.n === 0n && lowestValue(rules) > 0) return 'is 0, and every step must be positive';
  return undefined;
}

/** After `24 / 7 = 24/7`, a later `24/7` names that result and is no new division. */
function joinFractions(tokens: Token[], atHand: Operand[]): Token[] {
  const fractions = atHand.map(({ value }) => value).filter(({ d }) => d !== 1n);
  if (fractions.length === 0 || tokens.length === 3) return tokens;
  const joined: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const [first, slash, second, after] = tokens.slice(at, at + 4);
    const [top, bottom] = [first.value, second?.value];
    joined.push(first);
    if (!top || slash?.sign !== '/' || !bottom) continue;
    const match = fractions.findIndex(({ n, d }) => top.equals(n) && bottom.equals(d));
    const couldDivide = [top, bottom].every((value) => atHand.some((each) => each.value.equals(value)));
    if (match < 0 || (couldDivide && slash.spaceBefore && after?.sign !== ')')) continue;
    joined[joined.length - 1] = { ...first, value: fractions.splice(match, 1)[0].abs() };
    at += 2;
  }
  return joined;
}

function shortageOf(value: Fraction, spent: Operand[]): string {
  const uses = spent.filter((operand) => operand.value.equals(value)).length;
  if (uses === 0) return `${show(value)} is not given`;
  return `${show(value)} is used ${uses === 1 ? 'twice' : `more than ${uses} times`}`;
}

/**
 * Works through the steps of an answer, using up numbers and earlier results, and notes the first rule
 * that a number or a step breaks. Where a value is at hand in several ways, `choose` picks one.
 */
export function workThrough(
  steps: WrittenStep[],
  numbers: number[],
  rules: Rules,
  choose: (ways: number) => number,
): Judgement {
  /** The latest result comes first, and the given numbers last. */
  const atHand: Operand[] = numbers.map((number) => ({
    value: new Fraction(BigInt(number)),
    expression: tree(number),
  }));
  const spent: Operand[] = [];
  const judgement: Judgement = {};

  function take(value: Fraction): Operand {
    const equal = atHand.filter((operand) => operand.value.equals(value));
    const firstGiven = equal.find(({ expression }) => expression.children.length === 0);
    const ways = equal.filter((operand) => operand.expression.children.length > 0 || operand === firstGiven);
    if (ways.length === 0) {
      judgement.fault ??= shortageOf(value, spent);
      return { value, expression: tree(value.valueOf()) };
    }
    const [taken] = atHand.splice(atHand.indexOf(ways[choose(ways.length)]), 1);
    spent.push(taken);
    return taken;
  }

  function work({ label: operator, children }: Term): Operand {
    if (typeof operator !== 'string') return take(operator);
    const [left, right] = children.map(work);
    const value = calculate(operator, left.value, right.value);
    const fault = stepFault(operator, value, rules);
    if (fault)
      judgement.fault ??= `${stepText({ operator, left: left.value, right: right.value }, show)} ${fault}`;
    return { value, expression: tree(operator, left.expression, right.expression) };
  }

  try {
    for (const [index, { calculation, claims }] of steps.entries()) {
      const result = work(parseTerm(joinFractions(calculation, atHand)));
      atHand.unshift(result);
      if (index === steps.length - 1) judgement.result = result;
      const subject = steps.length > 1 ? `step ${index + 1} is wrong: it` : 'the answer';
      const claimed = claims.map(claimedValue).find((value) => !value.equals(result.value));
      if (claimed) throw new Fault(`${subject} makes ${show(result.value)}, not ${show(claimed)}`);
    }
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    judgement.fault ??= error.message;
  }
  return judgement;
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
    return `${expressionText(expression)} has ${plural(pairs, 'pair')} of parentheses, and the limit is ${rules.maxParentheses}`;
  }
  return undefined;
}
