import { ANY_TYPE } from '../../engine/representations/grammar.js';
import type { ConstantKind, Primitive } from '../../engine/task.js';
import type { DeclaredPrimitive, Definition } from './definition.js';

const DEFAULT_MAX_SIZE = 63;
/** A gene's constant is a fraction of this. */
export const CONSTANTS = 2 ** 32;

const FRACTION: ConstantKind = {
  create: (random) => random.int32() >>> 0,
  // Steps of every scale, so that a constant can both jump and be tuned.
  mutate: (constant, random) =>
    Math.min(Math.max(constant + (random.int32() >> random.below(24)), 0), CONSTANTS - 1),
};

/** One thing that programs are built from. */
export interface Entry extends Primitive {
  readonly kind: 'variable' | 'primitive' | 'constant';
  readonly takes: readonly string[];
  readonly returns: string;
  /** Takes a primitive's operands, a constant's fraction, or all of a program's variables. */
  readonly run: (...operands: unknown[]) => unknown;
}

/** A definition's language in one form, however it was written. An untyped one has a single type. */
export interface Vocabulary {
  /** An entry's position is its gene. Variables come first, in their order. */
  readonly entries: readonly Entry[];
  readonly variables: readonly string[];
  readonly returns: string;
  readonly typed: boolean;
  readonly maxSize: number;
}

export function declared(primitive: Definition['primitives'][string]): DeclaredPrimitive<unknown> {
  return typeof primitive === 'function' ? { run: primitive } : primitive;
}

function entriesOf(definition: Definition): Entry[] {
  const { variables = [], primitives, constant, constants = {} } = definition;
  const typedVariables: [string, string][] = Array.isArray(variables)
    ? variables.map((name) => [name, ANY_TYPE])
    : Object.entries(variables);
  const leaf = { arity: 0, takes: [] };
  return [
    ...typedVariables.map(
      ([name, returns], position): Entry => ({
        ...leaf,
        kind: 'variable',
        name,
        returns,
        run: (...values) => values[position],
      }),
    ),
    ...Object.entries(primitives).map(([name, primitive]): Entry => {
      const { run, takes, returns = ANY_TYPE, arity = takes?.length ?? run.length } = declared(primitive);
      return { kind: 'primitive', name, arity, takes: takes ?? Array(arity).fill(ANY_TYPE), returns, run };
    }),
    ...Object.entries(constant ? { [ANY_TYPE]: constant } : constants).map(
      ([returns, run]): Entry => ({
        ...leaf,
        kind: 'constant',
        name: 'constant',
        returns,
        constant: FRACTION,
        run: run.bind(definition) as Entry['run'],
      }),
    ),
  ];
}

export function vocabularyOf(definition: Definition): Vocabulary {
  const entries = entriesOf(definition);
  return {
    entries,
    variables: entries.filter(({ kind }) => kind === 'variable').map(({ name }) => name),
    returns: definition.returns ?? ANY_TYPE,
    typed: definition.returns !== undefined,
    maxSize: definition.maxSize ?? DEFAULT_MAX_SIZE,
  };
}
