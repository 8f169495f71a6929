import { formatNumber, plural } from '../../format.js';
import type { Answer } from '../../problems/countdown/expression.js';
import type { Puzzle } from '../../problems/countdown/rules.js';

/** A puzzle as `solve --file` reads it back. */
export function puzzleText({ numbers, target }: Puzzle): string {
  return `${numbers.join(' ')} -> ${target}`;
}

export function equationText({ expression, value, exactValue }: Answer): string {
  return `${expression} = ${exactValue ?? value}`;
}

/** `exact, 3 operations` or `1 away, 4 operations`. */
export function qualityText(distance: number, operations: number): string {
  const away = Number.isSafeInteger(distance) ? distance : formatNumber(distance);
  return `${distance === 0 ? 'exact' : `${away} away`}, ${plural(operations, 'operation')}`;
}
