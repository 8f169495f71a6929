import type { Random } from '../../../engine/random.js';
import { InputError } from '../../../errors.js';
import { quote } from '../../../tables/cells.js';
import { parseNumber } from '../number-text.js';
import { checkPuzzle, defaultTarget, type Rules } from '../rules.js';

export interface TargetRange {
  first: number;
  last: number;
}

/** `101..999` or one target; without either, the game's own. */
export function targetRange(targets: string | number | undefined, rules: Rules): TargetRange {
  const text = String(targets ?? defaultTarget(rules) ?? '101..999');
  const ends = /^\s*(-?\d+)\s*(?:\.\.\s*(-?\d+)\s*)?$/.exec(text);
  if (!ends) throw new InputError(`The targets must be a range such as 101..999, not ${quote(text)}.`);
  const [first, last] = [ends[1], ends[2] ?? ends[1]].map((end) => parseNumber(end, 'A target'));
  if (first > last) throw new InputError(`The targets ${text} run backwards. Write ${last}..${first}.`);
  checkPuzzle({ numbers: [1], target: first }, rules);
  return { first, last };
}

export function drawTarget({ first, last }: TargetRange, random: Random): number {
  // One draw has 31 bits, and a range may be wider.
  const fraction = random.fraction() + random.below(2 ** 22) * 2 ** -53;
  return Math.min(last, first + Math.floor(fraction * (last - first + 1)));
}
