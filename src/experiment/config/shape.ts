import { InputError } from '../../errors.js';
import { formatCount } from '../../format.js';

export const MAX_DEPTH = 32;
const MAX_VALUES = 6_000_000;

function checkLimits(depth: number, values: number, place: string): void {
  if (depth > MAX_DEPTH) throw new InputError(`${place} is nested more than ${MAX_DEPTH} levels deep.`);
  if (values > MAX_VALUES)
    throw new InputError(`${place} holds more than ${formatCount(MAX_VALUES)} values.`);
}

/** Refuses deep nesting, a cycle, or aliases that multiply. */
export function checkSize(root: unknown, place: string): void {
  let values = 0;
  const visit = (value: unknown, depth: number): void => {
    checkLimits(depth, ++values, place);
    if (typeof value !== 'object' || value === null) return;
    for (const child of Array.isArray(value) ? value : Object.values(value)) visit(child, depth + 1);
  };
  visit(root, 0);
}

/** The same limits on JSON as text, before parsing spends memory on it. */
export function checkJsonSize(text: string, place: string): void {
  let [depth, values, inString] = [0, 0, false];
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '"') inString = !inString;
    else if (inString) index += Number(character === '\\');
    else if (character === '[' || character === '{') checkLimits(depth++, ++values, place);
    else if (character === ']' || character === '}') depth--;
    else if (character === ',') checkLimits(depth, ++values, place);
  }
}
