import { closest, distance } from 'fastest-levenshtein';
import type { z } from 'zod';
import { InputError } from '../../errors.js';
import { allowedAt, keysAt } from './allowed.js';

export type KeyPath = readonly PropertyKey[];

/** Where a value comes from: a label such as `--set`, or a function that labels each key in it. */
export type Place = string | ((path: KeyPath) => string);

type Issue = z.core.$ZodIssue;

const MOST_ISSUES = 5;
/** Stands in for zod's own wording, so that a message which a schema's author wrote can be told from it. */
const UNWORDED = 'is not valid';

/** `algorithms[0].population`. */
export function keyText(path: KeyPath): string {
  const parts = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`));
  return parts.join('').replace(/^\./, '');
}

/** A value for a message, cut short. */
export function valueText(value: unknown): string {
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) return 'a number past 2^53';
  if (typeof value === 'bigint') return `the BigInt ${value}n`;
  const isJson = typeof value === 'object' || typeof value === 'string';
  const text = isJson
    ? JSON.stringify(value, (_, item) => (typeof item === 'bigint' ? `${item}n` : item))
    : String(value);
  return text.length > 60 ? `${text.slice(0, 59)}…` : text;
}

/** ` Did you mean "x"?` where one of `known` is near `word`, and else nothing. */
export function suggestion(word: string, known: readonly string[]): string {
  if (known.length === 0) return '';
  const typed = word.slice(0, 100).toLowerCase();
  const lowered = known.map((key) => key.toLowerCase());
  const begun = typed.length > 2 && lowered.find((key) => key.startsWith(typed) || typed.startsWith(key));
  const nearest = closest(typed, lowered);
  const match = distance(typed, nearest) <= Math.max(2, nearest.length / 3) ? nearest : begun;
  return match ? ` Did you mean "${known[lowered.indexOf(match)]}"?` : '';
}

/** How far a value is from a branch of a union. A wrong type, or a missing or foreign key, weighs most. */
function misfit(issues: Issue[]): number {
  const weights = issues.map((issue): number => {
    if (issue.code === 'unrecognized_keys' && issue.path.length === 0) return issue.keys.length;
    if (issue.path.length === 0) return /^invalid_(type|value)$/.test(issue.code) ? Infinity : 0;
    return issue.path.length === 1 && issue.input === undefined ? 1 : 0;
  });
  return weights.reduce((sum, weight) => sum + weight, 0);
}

/** Replaces a failed union by the issues of the branch that was most likely meant. */
function causesOf(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union' || issue.errors.length === 0) return [issue];
  const branches = issue.errors.map((issues) => issues.slice(0, MOST_ISSUES).flatMap(causesOf));
  const misfits = branches.map(misfit);
  const least = Math.min(...misfits);
  if (least === Infinity) return [{ ...issue, code: 'invalid_type', expected: 'unknown' } as Issue];
  return branches[misfits.indexOf(least)].map((cause) => ({
    ...cause,
    path: [...issue.path, ...cause.path],
  }));
}

function complaint(schema: z.ZodType, issue: Issue): string {
  const subject = keyText(issue.path);
  if (issue.message !== UNWORDED) return subject ? `${subject}: ${issue.message}` : issue.message;
  if (issue.code === 'unrecognized_keys') {
    const [key] = issue.keys;
    const known = keysAt(schema, issue.path);
    if (known.includes(key)) return `${keyText([...issue.path, key])} does not go with the keys beside it.`;
    const help = suggestion(key, known) || ` Known keys: ${known.join(', ')}.`;
    return `unknown key ${valueText(key)}${subject && ` in ${subject}`}.${help}`;
  }
  const allowed = allowedAt(schema, issue.path);
  if (issue.input === undefined) return `${subject} is missing.${allowed && ` It must be ${allowed}.`}`;
  const given = issue.input === null ? 'empty' : valueText(issue.input);
  return `${subject || 'this'} ${allowed ? `must be ${allowed}, not` : 'cannot be'} ${given}.`;
}

/** Validates `value`, or throws an InputError that names the key, what it allows and the nearest known key. */
export function parseWith<Value>(schema: z.ZodType<Value>, value: unknown, place: Place): Value {
  const result = schema.safeParse(value, { reportInput: true, error: () => UNWORDED });
  if (result.success) return result.data;
  const isUnknownKey = (issue: Issue): number => Number(issue.code === 'unrecognized_keys');
  const issues = result.error.issues.slice(0, 100).flatMap(causesOf);
  // A mistyped key comes first, since it is often why another is missing.
  issues.sort((a, b) => isUnknownKey(b) - isUnknownKey(a));
  const lines = issues.slice(0, MOST_ISSUES).map((issue) => {
    const path = issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]] : issue.path;
    return `${typeof place === 'string' ? place : place(path)}: ${complaint(schema, issue)}`;
  });
  throw new InputError([...new Set(lines)].join('\n'));
}
