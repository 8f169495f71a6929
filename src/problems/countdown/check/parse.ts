import Fraction from 'fraction.js';
import { ARITHMETIC, parseRpn, type RpnFaults, type Tree, tree } from '../../../engine/program-tree.js';
import { InputError } from '../../../errors.js';
import { quote } from '../../../tables/cells.js';
import type { Operator } from '../rules.js';

/** Why an answer is invalid. */
export class Fault extends Error {}

/** The ways to write each sign. A `;` parts two steps. */
const SPELLINGS = {
  '+': '+',
  '-': '-−–—',
  '*': '*xX×·⋅∗✕',
  '/': '/÷∕⁄',
  '(': '([{',
  ')': ')]}',
  '=': '=',
  ';': ';,\n\r',
};
type Sign = keyof typeof SPELLINGS;

/** A sign, or else a number's value. */
export interface Token {
  sign?: Sign;
  value?: Fraction;
  text: string;
  spaceBefore: boolean;
}

const PIECE = /([^\S\n\r]*)(\d+(?:\.\d+)?|\.\d+|\*\*|\/\/|[xX](?!\p{L})|\p{L}+|[\S\n\r])/gu;

function meaningOf(text: string): Pick<Token, 'sign' | 'value'> {
  const [whole, decimals = ''] = text.split('.');
  if (/^\d/.test(text))
    return { value: new Fraction(BigInt(whole + decimals), 10n ** BigInt(decimals.length)) };
  const sign = (Object.keys(SPELLINGS) as Sign[]).find((usual) => [...SPELLINGS[usual]].includes(text));
  if (sign) return { sign };
  throw new Fault(`${quote(text)} is neither a whole number nor one of the operators + - * /`);
}

export function tokenize(text: string): Token[] {
  return [...text.matchAll(PIECE)].map(([, space, text]) => ({
    text,
    spaceBefore: !!space,
    ...meaningOf(text),
  }));
}

const isOperator = (sign: Sign | undefined): sign is Operator => sign !== undefined && sign in ARITHMETIC;

/** `75 - 1 = 74`, either way round. A lone expression is one step that claims nothing. */
export interface WrittenStep {
  calculation: Token[];
  claims: Term[];
}

function splitAt(tokens: Token[], sign: Sign): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.sign === sign) parts.push([]);
    else parts[parts.length - 1].push(token);
  }
  return parts;
}

/** `4` is a result, `3/7` may be one, and `8/2` or `75 - 1` is not. */
function likenessToResult(side: Token[]): number {
  const bare = side.filter(({ sign }) => sign !== '(' && sign !== ')');
  const [top, slash, bottom, more] = bare[0]?.sign === '-' ? bare.slice(1) : bare;
  if (slash === undefined) return 3;
  if (!top.value || slash.sign !== '/' || !bottom?.value || more) return 0;
  if (bottom.value.n <= 1n || !top.value.gcd(bottom.value).equals(1)) return 0;
  return slash.spaceBefore ? 1 : 2;
}

function toStep(tokens: Token[]): WrittenStep {
  const sides = splitAt(tokens, '=');
  if (sides.some((side) => side.length === 0)) throw new Fault('"=" needs a value on each side');
  const calculation = sides.reduce((best, side) =>
    likenessToResult(side) < likenessToResult(best) ? side : best,
  );
  // Text that does not parse is unreadable, whatever rule an earlier step breaks.
  parseTerm(calculation);
  return { calculation, claims: sides.filter((side) => side !== calculation).map(parseTerm) };
}

export function splitSteps(tokens: Token[]): WrittenStep[] {
  const parts = splitAt(tokens, ';').filter((part) => part.length > 0);
  if (parts.length === 0) throw new Fault('the answer is empty');
  // In `75, 1, -` the commas split RPN, not steps.
  if (parts.some(([first, next]) => isOperator(first.sign) && (!next || next.sign === '='))) {
    return [toStep(parts.flat())];
  }
  const lines: Token[][] = [];
  for (const part of parts) {
    if (part[0].sign === '=' && lines.length > 0) lines[lines.length - 1].push(...part);
    else lines.push(part);
  }
  return lines.map(toStep);
}

const MAX_NESTING = 200;

/** A calculation as it is written. A leaf is a given number or the result of an earlier step. */
export type Term = Tree<Operator | Fraction>;

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };

function parseInfix(tokens: Token[]): Term {
  let at = 0;

  function operand(depth: number): Term {
    const token: Token | undefined = tokens[at++];
    if (token === undefined) throw new Fault(`a number is missing after ${quote(tokens[at - 2].text)}`);
    if (token.value) return tree(token.value);
    const negated = token.sign === '-' && tokens[at++]?.value;
    if (negated) return tree(negated.neg());
    if (token.sign !== '(') throw new Fault(`a number is missing before ${quote(token.text)}`);
    if (depth === MAX_NESTING) throw new InputError(`An answer may nest ${MAX_NESTING} brackets at most.`);
    const inner = chain(0, depth + 1);
    const closer: Token | undefined = tokens[at++];
    if (closer?.text === CLOSERS[token.text]) return inner;
    if (closer === undefined) throw new Fault(`${quote(token.text)} is never closed`);
    if (closer.sign === ')') throw new Fault(`${quote(token.text)} is closed by ${quote(closer.text)}`);
    throw new Fault(`an operator is missing before ${quote(closer.text)}`);
  }

  /** Operands joined by operators that bind tighter than `above`, grouped from the left. */
  function chain(above: number, depth: number): Term {
    let left = operand(depth);
    for (let sign = tokens[at]?.sign; isOperator(sign); sign = tokens[at]?.sign) {
      const { precedence } = ARITHMETIC[sign];
      if (precedence <= above) break;
      at++;
      left = tree(sign, left, chain(precedence, depth));
    }
    return left;
  }

  const term = chain(0, 0);
  if (at === tokens.length) return term;
  const stray = quote(tokens[at].text);
  throw new Fault(
    tokens[at].sign === ')' ? `${stray} closes nothing` : `an operator is missing before ${stray}`,
  );
}

function labelOf({ sign, value, text }: Token): Term['label'] {
  if (value) return value;
  if (isOperator(sign)) return sign;
  throw new Fault(`RPN has no ${quote(text)}`);
}

const RPN_FAULTS: RpnFaults<Term['label']> = {
  tooFewOperands: (operator) => new Fault(`"${operator}" has too few operands in this RPN`),
  notOneValue: (count) => new Fault(`this RPN leaves ${count} values, so an operator is missing`),
};

/** Infix or RPN. Only RPN starts with two numbers and ends with an operator. */
export function parseTerm(tokens: Token[]): Term {
  if (!(tokens[0].value && tokens[1]?.value && isOperator(tokens.at(-1)?.sign))) return parseInfix(tokens);
  return parseRpn(tokens.map(labelOf), (label) => (typeof label === 'string' ? 2 : 0), RPN_FAULTS);
}
