import { z } from 'zod';
import { MAX_PRIMITIVES } from '../../engine/genome.js';
import { InputError, messageOf } from '../../errors.js';
import type { KnownOptimum, ProblemDefinition } from './definition.js';

const MAX_ARITY = 8;
const MAX_SIZE = 1000;
const MAX_INSTANCES = 100_000;

export type Definition = ProblemDefinition<unknown>;

const callable = (form: string): z.ZodType =>
  z.custom((value) => typeof value === 'function', `must be a function ${form}`);

const object = <Shape extends z.ZodRawShape>(shape: Shape, form: string): z.ZodObject<Shape> =>
  z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `has the unknown key "${issue.keys[0]}" (known: ${Object.keys(shape).join(', ')})`
        : `must be ${form}`,
  });

const optimumSchema = object(
  {
    error: z.number('must be a number from 0 up').min(0),
    operations: z.int('must be a whole number from 0 up').min(0).optional(),
  },
  'an object such as { error: 0 }',
);

const instanceSchema = z.looseObject(
  { name: z.string('must be text of 1 to 100 characters').min(1).max(100) },
  'must be an object with a name',
);

const definitionSchema = object(
  {
    variables: z.array(z.string('must be a name'), "must be a list of names, such as ['x']").optional(),
    primitives: z.record(
      z.string(),
      callable('such as (a, b) => a + b, or () => 1'),
      "must be an object of functions, such as { '+': (a, b) => a + b }",
    ),
    constant: callable('(fraction) => value').optional(),
    score: callable('(program, instance) => error'),
    instances: z
      .array(instanceSchema, `must be a list of 1 to ${MAX_INSTANCES} objects, each with a name`)
      .min(1)
      .max(MAX_INSTANCES)
      .optional(),
    // Checked for each instance, since it may be a function.
    optimum: z.unknown().optional(),
    maxSize: z.int(`must be a whole number from 1 to ${MAX_SIZE}`).min(1).max(MAX_SIZE).optional(),
  },
  'an object with primitives and score',
);

function faultIn(schema: z.ZodType, value: unknown, root: string[]): string | undefined {
  const issues = schema.safeParse(value).error?.issues;
  if (!issues) return undefined;
  // A mistyped key comes first, since it is often why another is missing.
  const { path, message } = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  return `${[...root, ...path].join('.') || 'the default export'} ${message}`;
}

function repeatedIn(names: readonly string[]): string | undefined {
  const seen = new Set<string>();
  return names.find((name) => seen.size === seen.add(name).size);
}

function faultInParts({
  variables = [],
  primitives,
  constant,
  instances = [],
}: Definition): string | undefined {
  const names = [...variables, ...Object.keys(primitives)];
  const unfit = names.find((name) => !/^\S{1,100}$/.test(name));
  if (unfit !== undefined) return `the name "${unfit}" must be 1 to 100 characters with no spaces`;
  const repeated = repeatedIn(names);
  if (repeated) return `the name "${repeated}" is given twice among variables and primitives`;
  if (names.length >= MAX_PRIMITIVES) {
    return `it has ${names.length} variables and primitives, past the limit of ${MAX_PRIMITIVES - 1}`;
  }
  const wide = Object.keys(primitives).find((name) => primitives[name].length > MAX_ARITY);
  if (wide) return `the primitive "${wide}" takes more than ${MAX_ARITY} operands`;
  const arities = Object.values(primitives).map(({ length }) => length);
  if (variables.length === 0 && !constant && !arities.includes(0)) {
    return 'programs need leaves: give variables, constant, or a primitive with no parameters';
  }
  if (!arities.some((arity) => arity > 0)) {
    return 'no primitive takes an operand: name each parameter, as in (a, b) => a + b';
  }
  const twice = repeatedIn(instances.map(({ name }) => name));
  return twice && `two instances are named "${twice}"`;
}

/** A module's default export as a definition, or an InputError that says what is wrong with it. */
export function checkDefinition(exported: unknown, module: string): Definition {
  const fault = faultIn(definitionSchema, exported, []) ?? faultInParts(exported as Definition);
  if (fault) throw new InputError(`The problem ${module}: ${fault}.`);
  return exported as Definition;
}

export function optimumOf(
  definition: Definition,
  instance: { name: string },
  module: string,
): KnownOptimum | undefined {
  let optimum: KnownOptimum | undefined;
  try {
    optimum = typeof definition.optimum === 'function' ? definition.optimum(instance) : definition.optimum;
  } catch (error) {
    throw new InputError(`The problem ${module}: optimum threw for "${instance.name}": ${messageOf(error)}`);
  }
  const fault = faultIn(optimumSchema.optional(), optimum, ['optimum']);
  if (fault) throw new InputError(`The problem ${module}: ${fault}.`);
  return optimum;
}
