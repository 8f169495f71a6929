import { formatNumber, plural } from '../../format.js';
import type { Verdict } from '../../problems/countdown/check/check.js';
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
function qualityText(distance: number, operations: number): string {
  const away = Number.isSafeInteger(distance) ? distance : formatNumber(distance);
  return `${distance === 0 ? 'exact' : `${away} away`}, ${plural(operations, 'operation')}`;
}

/** An answer's equation, and in brackets its quality and any `more`. */
export function answerText(answer: Answer, more = ''): string {
  return `${equationText(answer)}   (${qualityText(answer.distance, answer.operations)}${more})`;
}

export function judgementLine(
  { readable, valid, exact, reason, value, exactValue, distance, operations }: Verdict,
  target: number,
): string {
  if (!readable) return `Invalid: ${reason}, so it cannot be read.`;
  if (!valid) return `Invalid: ${reason}.`;
  if (exact) return `Exact: it makes ${target} in ${plural(operations ?? 0, 'operation')}.`;
  const quality = qualityText(distance ?? Infinity, operations ?? 0);
  return `Valid, but not exact: it makes ${exactValue ?? value}, not ${target} (${quality}).`;
}

function optimumLine({ valid, distance, operations }: Verdict, optimum: Answer): string {
  const best = answerText(optimum);
  if (!valid || distance !== optimum.distance) return `The best answer: ${best}`;
  const spare = (operations ?? 0) - optimum.operations;
  if (spare > 0) return `The best answer is ${plural(spare, 'operation')} shorter: ${best}`;
  return distance === 0 ? 'No answer is shorter.' : 'No answer is closer, and none as close is shorter.';
}

export function verdictText(verdict: Verdict, target: number): string {
  const comparison = verdict.optimum
    ? optimumLine(verdict, verdict.optimum)
    : "No best answer is known: the puzzle is past the solver's limit, or the rules allow no expression.";
  return `${judgementLine(verdict, target)}\n${comparison}`;
}
