import type Fraction from 'fraction.js';
import { InputError } from '../../../errors.js';
import { quote } from '../../../tables/cells.js';
import { bindsTightly } from '../expression.js';
import type { Operator } from '../rules.js';
import { Fault, isOperator, type Token } from './tokens.js';

const MAX_NESTING = 200;

/** A calculation as it is written. A leaf is a given number or the result of an earlier step. */
export type Term = { value: Fraction } | { operator: Operator; left: Term; right: Term };

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };

function parseInfix(tokens: Token[]): Term {
  let at = 0;

  function operand(depth: number): Term {
    const token: Token | undefined = tokens[at++];
    const next: Token | undefined = tokens[at];
    if (token?.kind === 'number') return { value: token.value };
    if (isOperator(token, '-') && next?.kind === 'number') {
      at++;
      return { value: next.value.neg() };
    }
    if (token === undefined) throw new Fault(`a number is missing after ${quote(tokens[at - 2].text)}`);
    if (token.kind !== 'open') throw new Fault(`a number is missing before ${quote(token.text)}`);
    if (depth === MAX_NESTING) throw new InputError(`An answer may nest ${MAX_NESTING} brackets at most.`);
    const inner = chain(false, depth + 1);
    const closer: Token | undefined = tokens[at++];
    if (closer?.text === CLOSERS[token.text]) return inner;
    if (closer === undefined) throw new Fault(`${quote(token.text)} is never closed`);
    if (closer.kind === 'close') throw new Fault(`${quote(token.text)} is closed by ${quote(closer.text)}`);
    throw new Fault(`an operator is missing before ${quote(closer.text)}`);
  }

  /** Products where `tight`, else sums of products; both group from the left. */
  function chain(tight: boolean, depth: number): Term {
    const part = (): Term => (tight ? operand(depth) : chain(true, depth));
    let left = part();
    for (let token = tokens[at]; token?.kind === 'operator'; token = tokens[at]) {
      if (bindsTightly(token.operator) !== tight) break;
      at++;
      left = { operator: token.operator, left, right: part() };
    }
    return left;
  }

  const term = chain(false, 0);
  if (at === tokens.length) return term;
  const { kind, text } = tokens[at];
  throw new Fault(
    kind === 'close' ? `${quote(text)} closes nothing` : `an operator is missing before ${quote(text)}`,
  );
}

function parseRpn(tokens: Token[]): Term {
  const stack: Term[] = [];
  for (const token of tokens) {
    if (token.kind === 'number') stack.push({ value: token.value });
    else if (token.kind !== 'operator') throw new Fault(`RPN has no ${quote(token.text)}`);
    else if (stack.length < 2) throw new Fault(`${quote(token.text)} has too few operands in this RPN`);
    else {
      const [left, right] = stack.splice(-2);
      stack.push({ operator: token.operator, left, right });
    }
  }
  if (stack.length > 1) throw new Fault(`this RPN leaves ${stack.length} values, so an operator is missing`);
  return stack[0];
}

/** Infix or RPN. Only RPN starts with two numbers and ends with an operator. */
export function parseTerm(tokens: Token[]): Term {
  const isRpn =
    tokens[0].kind === 'number' && tokens[1]?.kind === 'number' && tokens.at(-1)?.kind === 'operator';
  return isRpn ? parseRpn(tokens) : parseInfix(tokens);
}
