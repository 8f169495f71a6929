import type { z } from 'zod';
import { isRecord } from '../../type-guards.js';
import { type Place, parseWith } from './validate.js';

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
