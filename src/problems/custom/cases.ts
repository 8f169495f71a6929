import type { Case, Definition } from './definition.js';

/** An instance's cases. Beside a `score` there are none: an instance's `cases` is then the module's own data. */
export function casesOf(
  definition: Definition,
  instance: { name: string },
): readonly Case<unknown>[] | undefined {
  if (definition.score) return undefined;
  return (instance as { cases?: readonly Case<unknown>[] }).cases ?? definition.cases;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** Lists, plain objects, maps, sets and dates are compared by what they hold. */
export function sameValue(first: unknown, second: unknown): boolean {
  if (first === second || Object.is(first, second)) return true;
  if (!isObject(first) || !isObject(second)) return false;
  if (Object.getPrototypeOf(first) !== Object.getPrototypeOf(second)) return false;
  if (first instanceof Date) return Number(first) === Number(second);
  if (first instanceof Map || first instanceof Set) {
    const other = second as unknown as typeof first;
    const isHeld = ([key, value]: [unknown, unknown]): boolean =>
      other.has(key) && (other instanceof Set || sameValue(value, other.get(key)));
    return first.size === other.size && [...first.entries()].every(isHeld);
  }
  const keys = Object.keys(first);
  return (
    keys.length === Object.keys(second).length &&
    keys.every((key) => Object.hasOwn(second, key) && sameValue(first[key], second[key]))
  );
}

/** The absolute difference where a number is expected, and else 0 or 1. Never NaN. */
export function caseError(actual: unknown, expected: unknown): number {
  if (typeof expected !== 'number') return sameValue(actual, expected) ? 0 : 1;
  if (typeof actual !== 'number' && typeof actual !== 'boolean') return Infinity;
  const difference = Math.abs(Number(actual) - expected);
  return Number.isNaN(difference) ? Infinity : difference;
}
