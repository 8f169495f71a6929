import Fraction from 'fraction.js';
import { quote } from '../../../tables/cells.js';
import type { Operator } from '../rules.js';

/** Why an answer is invalid. */
export class Fault extends Error {}

export type Token = { text: string; spaceBefore: boolean } & (
  | { kind: 'number'; value: Fraction }
  | { kind: 'operator'; operator: Operator }
  | { kind: 'open' | 'close' | 'equals' | 'separator' }
);

const SIGNS: [Operator, string][] = [
  ['+', '+'],
  ['-', '-−–—'],
  ['*', '*xX×·⋅∗✕'],
  ['/', '/÷∕⁄'],
];
const PUNCTUATION = [
  ['open', '([{'],
  ['close', ')]}'],
  ['equals', '='],
  ['separator', ';,\n\r'],
] as const;

const PIECE = /([^\S\n\r]*)(\d+(?:\.\d+)?|\.\d+|\*\*|\/\/|[xX](?!\p{L})|\p{L}+|[\S\n\r])/gu;

function toToken(text: string, spaceBefore: boolean): Token {
  if (/^\d/.test(text)) {
    const [whole, decimals = ''] = text.split('.');
    const value = new Fraction(BigInt(whole + decimals), 10n ** BigInt(decimals.length));
    return { kind: 'number', value, text, spaceBefore };
  }
  const operator = SIGNS.find(([, signs]) => text.length === 1 && signs.includes(text))?.[0];
  if (operator) return { kind: 'operator', operator, text, spaceBefore };
  const kind = PUNCTUATION.find(([, signs]) => signs.includes(text))?.[0];
  if (kind) return { kind, text, spaceBefore };
  throw new Fault(`${quote(text)} is neither a whole number nor one of the operators + - * /`);
}

export function tokenize(text: string): Token[] {
  return [...text.matchAll(PIECE)].map(([, space, piece]) => toToken(piece, space !== ''));
}

export function isOperator(token: Token | undefined, operator: Operator): boolean {
  return token?.kind === 'operator' && token.operator === operator;
}
