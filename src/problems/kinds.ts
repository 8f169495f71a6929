import { distance } from 'fastest-levenshtein';
import * as z from 'zod';
import { InputError } from '../errors.js';
import { listText } from '../format.js';
import { booleanKind } from './boolean/kind.js';
import { countdownKind } from './countdown/kind.js';
import { customKind } from './custom/kind.js';
import { hashKind } from './hash/kind.js';
import type { Presenter, ProblemKind } from './problem.js';
import { regressionKind } from './regression/kind.js';

/** By the `type` that a config gives. */
const BUILT_IN: Record<string, ProblemKind> = {
  countdown: countdownKind,
  regression: regressionKind,
  hash: hashKind,
  boolean: booleanKind,
};

export const problemSchema = z.union([...Object.values(BUILT_IN), customKind].map(({ schema }) => schema));

function kindOfType(type: unknown): ProblemKind {
  if (typeof type === 'string' && Object.hasOwn(BUILT_IN, type)) return BUILT_IN[type];
  const known = Object.keys(BUILT_IN).map((name) => `"${name}"`);
  const given = String(JSON.stringify(type)).slice(0, 60);
  throw new InputError(
    `problem.type must be ${listText(known, 'or')}, not ${given}. For a problem of your own, give "module" instead.`,
  );
}

/** A mistyped key goes to the kind that was meant, whose schema then suggests the right one. */
function kindOfUntyped(problem: object): ProblemKind {
  const keys = Object.keys(problem);
  if (keys.length === 0 || keys.includes('puzzles')) return countdownKind;
  if (keys.some((key) => distance(key.slice(0, 20).toLowerCase(), 'module') <= 2)) return customKind;
  for (const [type, { schema }] of Object.entries(BUILT_IN)) {
    if (schema.safeParse({ ...problem, type }).success) {
      throw new InputError(`problem needs "type": "${type}" to go with ${keys.join(' and ')}.`);
    }
  }
  return countdownKind;
}

/** The kind that reads a config's `problem`, or the settings made from it. */
export function problemKindOf(problem: unknown): ProblemKind {
  if (typeof problem !== 'object' || problem === null) return countdownKind;
  if ('module' in problem) return customKind;
  return 'type' in problem && problem.type !== undefined ? kindOfType(problem.type) : kindOfUntyped(problem);
}

export function presenterOf(settings: unknown): Presenter {
  return problemKindOf(settings).presenter(settings);
}
