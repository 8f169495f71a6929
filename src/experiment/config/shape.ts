import { InputError } from '../../errors.js';
import { formatCount } from '../../format.js';

export const MAX_DEPTH = 32;
export const MAX_VALUES = 5_000_000;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Refuses what validation could not get through: deep nesting, a cycle, or aliases that multiply. */
export function checkSize(root: unknown, place: string): void {
  let values = 0;
  const visit = (value: unknown, depth: number): void => {
    if (depth > MAX_DEPTH) throw new InputError(`${place} is nested more than ${MAX_DEPTH} levels deep.`);
    if (++values > MAX_VALUES) {
      throw new InputError(`${place} holds more than ${formatCount(MAX_VALUES)} values.`);
    }
    if (typeof value !== 'object' || value === null) return;
    for (const child of Array.isArray(value) ? value : Object.values(value)) visit(child, depth + 1);
  };
  visit(root, 0);
}
