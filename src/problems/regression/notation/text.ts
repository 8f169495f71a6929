import type { Formula } from '../formula/formula.js';
import { infixOf, type Naming, PLAIN_DIALECT } from './infix.js';

/** A name that could be misread as a part of a formula, such as `speed (m/s)`, is put in quotes. */
export function nameText(name: string): string {
  return /^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u.test(name) ? name : JSON.stringify(name);
}

/** The formula for people, with every digit of its numbers. */
export function formulaText(formula: Formula, naming?: Naming): string {
  return infixOf(formula, { ...PLAIN_DIALECT, name: nameText }, naming);
}
