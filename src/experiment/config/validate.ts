// Checks a value against a schema and against limits of size, and words what is wrong with it.

import { closest, distance } from 'fastest-levenshtein';
import * as z from 'zod';
import { InputError } from '../../errors.js';
import { formatCount, listText } from '../../format.js';
import { isRecord } from '../../type-guards.js';

type Node = z.core.JSONSchema.JSONSchema;

function branchesOf(node: Node | Node[] | boolean | undefined): Node[] {
  if (typeof node !== 'object' || Array.isArray(node)) return [];
  return (node.anyOf ?? node.oneOf)?.flatMap(branchesOf) ?? [node];
}

function childOf(node: Node, key: PropertyKey): Node[] {
  if (typeof key === 'number') return branchesOf(node.items as Node);
  return branchesOf(node.properties?.[String(key)] ?? node.additionalProperties);
}

function nodesAt(schema: z.ZodType, path: readonly PropertyKey[]): Node[] {
  const root = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return path.reduce((nodes, key) => nodes.flatMap((node) => childOf(node, key)), branchesOf(root));
}

function rangeOf({ minimum, maximum, exclusiveMinimum }: Node): string {
  const shown = (bound: number): string => (Number.isInteger(bound) ? formatCount(bound) : String(bound));
  const low = minimum === Number.MIN_SAFE_INTEGER ? undefined : minimum;
  const high = maximum === Number.MAX_SAFE_INTEGER ? '2^53 - 1' : maximum === undefined ? '' : shown(maximum);
  if (typeof exclusiveMinimum === 'number') return ` above ${exclusiveMinimum}${high && `, up to ${high}`}`;
  if (low === undefined) return high && ` up to ${high}`;
  return ` from ${shown(low)} ${high ? `to ${high}` : 'up'}`;
}

function lengthOf(min: number | undefined, max: number | undefined, unit: string): string {
  if (max !== undefined) return ` of ${min ?? 0} to ${formatCount(max)} ${unit}`;
  return min ? ` of ${min} or more ${unit}` : '';
}

/** What a node allows, in words. */
function describe(node: Node): string[] {
  const choices = node.enum ?? (node.const === undefined ? undefined : [node.const]);
  if (choices) return choices.map((choice) => JSON.stringify(choice));
  switch (node.type) {
    case 'integer':
      return [`a whole number${rangeOf(node)}`];
    case 'number':
      return [`a number${rangeOf(node)}`];
    case 'boolean':
      return ['true', 'false'];
    case 'string':
      if (node.pattern) return [`text that matches /${node.pattern}/`];
      return [`text${lengthOf(node.minLength, node.maxLength, 'characters')}`];
    case 'array':
      return [`a list${lengthOf(node.minItems, node.maxItems, 'items')}`];
    case 'object':
      return [node.required?.length ? `an object with ${node.required.join(' and ')}` : 'an object'];
    default:
      return [];
  }
}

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
  const nodes = nodesAt(schema, issue.path);
  if (issue.code === 'unrecognized_keys') {
    const [key] = issue.keys;
    const known = [...new Set(nodes.flatMap((node) => Object.keys(node.properties ?? {})))];
    if (known.includes(key)) return `${keyText([...issue.path, key])} does not go with the keys beside it.`;
    const help = suggestion(key, known) || ` Known keys: ${known.join(', ')}.`;
    return `unknown key ${valueText(key)}${subject && ` in ${subject}`}.${help}`;
  }
  // Empty where the schema does not tell.
  const allowed = listText([...new Set(nodes.flatMap(describe))], 'or');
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

const SLICE = 2000;

function longestList(value: unknown): number {
  if (Array.isArray(value)) return value.length;
  if (!isRecord(value)) return 0;
  return Object.values(value).reduce<number>((most, child) => Math.max(most, longestList(child)), 0);
}

function withLongListsCut(value: unknown, from: number, to: number): unknown {
  if (Array.isArray(value)) return value.length > SLICE ? value.slice(from, to) : value;
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [key, withLongListsCut(child, from, to)]),
  );
}

/** `parseWith`, but it stops at the first bad slice of a long list, all of whose faults could fill the memory. */
export function parseInSlices<Value>(schema: z.ZodType<Value>, value: unknown, place: Place): Value {
  const longest = longestList(value);
  for (let from = 0; from + SLICE < longest; from += SLICE) {
    if (schema.safeParse(withLongListsCut(value, from, from + SLICE)).success) continue;
    // From the start, so that the message has the true positions.
    parseWith(schema, withLongListsCut(value, 0, from + SLICE), place);
  }
  return parseWith(schema, value, place);
}

/** Past `limit`, throws "SUBJECT the limit of 1,000 UNIT." */
export function checkLimit(count: number, limit: number, subject: string, unit: string): void {
  if (count > limit) throw new InputError(`${subject} the limit of ${formatCount(limit)} ${unit}.`);
}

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

/** For the library's callers in plain JavaScript, who have no compiler to catch a wrong type. */
export const functionSchema = z.custom((value) => typeof value === 'function', 'it must be a function.');
