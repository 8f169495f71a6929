// What a search, a selection or an option says of itself. The config's schema, the types, the defaults,
// the warnings about idle options and the lab's form are all derived from these.

import type { ZodType, z } from 'zod';
import type { BuiltInContext, Selection } from './operators.js';
import type { Search } from './searches/search.js';

export const MAX_POPULATION = 100_000;

type Builder =
  | 'array'
  | 'boolean'
  | 'int'
  | 'json'
  | 'literal'
  | 'number'
  | 'record'
  | 'strictObject'
  | 'string'
  | 'union';

/** It is handed zod, so that the lab's page and a command's start need not load that. */
export type SchemaOf<Value> = (zod: Pick<typeof z, Builder>) => ZodType<Value, Value>;

export interface Option<Value = unknown> {
  schema: SchemaOf<Value>;
  /** Its value in every preset that sets no other. */
  usual: Value;
  /** A sentence, which editors show. */
  meaning: string;
  /** Gives it a field of its own in the lab. */
  label?: string;
  /** Set where it matters only while another option has one of these values. */
  under?: { option: string; values: readonly unknown[] };
}

export type Options = Record<string, Option>;
export type ValuesOf<Table extends Options> = { [Name in keyof Table]: Table[Name]['usual'] };

export function option<Value>(
  schema: SchemaOf<Value>,
  usual: NoInfer<Value>,
  meaning: string,
  more?: Pick<Option, 'label' | 'under'>,
): Option<Value> {
  return { schema, usual, meaning, ...more };
}

export function whole(min: number, max: number): SchemaOf<number> {
  return (zod) => zod.int().min(min).max(max);
}

export function wholeOrAuto(max: number): SchemaOf<number | 'auto'> {
  return (zod) => zod.union([whole(1, max)(zod), zod.literal('auto')]);
}

export function real(min: number, max: number): SchemaOf<number> {
  return (zod) => zod.number().min(min).max(max);
}

export const share: SchemaOf<number> = (zod) => zod.number().gt(0).max(1);
export const flag: SchemaOf<boolean> = (zod) => zod.boolean();

/** What a search or a selection finds in its context's `options`. */
type Given<Own extends Options> = ValuesOf<Own> & { preferShorter: boolean };

// The general options that a search reads through its context: if it mutates, breeds, or also selects.
export const WALKING = ['mutation', 'restartAfter', 'islands'];
export const BREEDING = [...WALKING, 'mutationRate', 'crossover', 'crossoverRate', 'diversity'];
export const SELECTING = [...BREEDING, 'selection', 'preferShorter'];

export interface SearchDescriptor<Own extends Options> {
  /** Its name in the lab. */
  label: string;
  /** Its own options. */
  options: Own;
  /** Of the general options that not every search has, those that it reads. */
  reads: readonly string[];
  /** Its runs store their front of error against length. */
  keepsFront?: boolean;
  run: Search<Given<Own>>;
}

export interface SelectionDescriptor<Own extends Options> {
  options: Own;
  /** It reads `standings.cases`, which are kept only where something does. */
  byCase?: boolean;
  /** `preferShorter` is off by default. */
  ignoresLength?: boolean;
  create(context: BuiltInContext<Given<Own>>): Selection;
}

export function describeSearch<Own extends Options>(search: SearchDescriptor<Own>): SearchDescriptor<Own> {
  return search;
}

export function describeSelection<Own extends Options>(
  selection: SelectionDescriptor<Own>,
): SelectionDescriptor<Own> {
  return selection;
}
