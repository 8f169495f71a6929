import { dequal } from 'dequal';
import * as z from 'zod';
import { InputError, messageOf, withPlace } from '../../errors.js';
import { formatCount, plural, shortened } from '../../format.js';
import {
  type Case,
  type CustomInstance,
  casesOf,
  type Definition,
  instancesOf,
  type KnownOptimum,
  testCasesOf,
  vocabularyOf,
} from './definition.js';
import { checkVocabulary, refuse, repeatedIn } from './validate-language.js';
import { incomparableIn, noteAsGiven } from './values.js';

const MAX_CASES = 1_000_000;
const LONGEST_QUOTED = 60;
const EXAMPLE = '{ inputs: [1, 2], output: 3 }';

/** Equal values have equal text, and different ones seldom do. A value that holds itself has none. */
function textOf(value: unknown): string | undefined {
  try {
    return JSON.stringify(value, (_, part: unknown) => {
      if (part instanceof Map || part instanceof Set) return [...part].sort();
      if (typeof part === 'bigint' || typeof part === 'function') return String(part);
      const isPlain = part?.constructor === Object;
      return isPlain ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part;
    });
  } catch {
    return undefined;
  }
}

function quoted(value: unknown): string {
  return shortened(String(textOf(value)), LONGEST_QUOTED);
}

function checkCase(item: Partial<Case<unknown>> | null, place: string, variables: readonly string[]): void {
  const { inputs, output } = item ?? {};
  if (!Array.isArray(inputs) || output === undefined) refuse(`${place} must be an object such as ${EXAMPLE}`);
  if (inputs.length !== variables.length)
    refuse(
      `${place} has ${plural(inputs.length, 'input')}, but the problem has ${plural(variables.length, 'variable')}`,
    );
  const missing = inputs.indexOf(undefined);
  if (missing >= 0) refuse(`${place} has no value for ${variables[missing]}`);
  if (typeof output === 'number' && !Number.isFinite(output))
    refuse(`${place} has the output ${output}, which is not finite`);
  if (typeof output === 'object' && !textOf(output))
    refuse(`${place} has an output that cannot be compared, since it holds itself. Write a score`);
  const hidden = incomparableIn(output);
  if (!hidden) return;
  refuse(
    `${place} has an output that cannot be compared, since its ${hidden.constructor?.name ?? 'Object'} keeps its state out of sight. Give lists, plain objects or classes with public fields, or write a score`,
  );
}

function checkList(cases: unknown, place: string, variables: readonly string[]): void {
  if (!Array.isArray(cases) || cases.length === 0 || cases.length > MAX_CASES)
    refuse(`${place} must be a list of 1 to ${formatCount(MAX_CASES)} objects such as ${EXAMPLE}`);
  const firstByInputs = new Map<string, number>();
  for (const [index, item] of (cases as Case<unknown>[]).entries()) {
    checkCase(item, `${place}.${index}`, variables);
    const text = textOf(item.inputs);
    if (text === undefined) continue;
    const first = firstByInputs.get(text);
    if (first === undefined) firstByInputs.set(text, index);
    else if (dequal(cases[first].inputs, item.inputs) && !dequal(cases[first].output, item.output)) {
      if (incomparableIn(item.inputs)) continue;
      const clash = `the same inputs ${quoted(item.inputs)} but different outputs, ${quoted(cases[first].output)} and ${quoted(item.output)}`;
      refuse(`${place}.${first} and ${place}.${index} have ${clash}, so no program can meet both`);
    }
  }
  noteAsGiven(cases);
}

/** A problem is scored in exactly one way, and tested in one at most. */
function checkScoring({ score, scoreAll, cases, test, testCases, instances = [] }: Definition): void {
  if (test && testCases !== undefined) refuse('give test or testCases, not both');
  const ways = Object.entries({ score, scoreAll, cases }).filter(([, way]) => way !== undefined);
  if (ways.length > 1) refuse(`give ${ways[0][0]} or ${ways[1][0]}, not both`);
  if (ways.length === 0 && !instances.some((instance) => 'cases' in instance))
    refuse(
      `score must be a function (program, instance) => error, unless there are cases such as [${EXAMPLE}]`,
    );
}

function checkCases(definition: Definition): void {
  const { score, scoreAll, cases, testCases, instances = [] } = definition;
  const { variables } = vocabularyOf(definition);
  if (cases !== undefined) checkList(cases, 'cases', variables);
  if (testCases !== undefined) checkList(testCases, 'testCases', variables);
  for (const [index, instance] of instances.entries()) {
    const [own, ownTests] = [casesOf(definition, instance), testCasesOf(definition, instance)];
    if (!score && !scoreAll && (!own || own !== cases)) checkList(own, `instances.${index}.cases`, variables);
    if (ownTests !== testCases) checkList(ownTests, `instances.${index}.testCases`, variables);
  }
}

const MAX_CONCURRENCY = 10_000;
const MAX_SIZE = 1000;
const MAX_INSTANCES = 100_000;

const callable = (form: string): z.ZodType =>
  z.custom((value) => typeof value === 'function', `must be a function ${form}`);

const object = <Shape extends z.ZodRawShape>(shape: Shape, form: string): z.ZodObject<Shape> =>
  z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `has the unknown key "${issue.keys[0]}" (known: ${Object.keys(shape).join(', ')})`
        : `must be ${form}`,
  });

const isPlainObject = (value: unknown): value is object =>
  Object.prototype.toString.call(value) === '[object Object]';

/** Read as a Map, since zod's records take a key such as `constructor` for a sign of a class. */
const record = (value: z.ZodType, message: string): z.ZodType =>
  z.preprocess(
    (given) => (isPlainObject(given) ? new Map(Object.entries(given)) : null),
    z.map(z.string(), value, message),
  );

/** Checks a value by the schema that suits it, which gives a better message than a union. */
const either = (choose: (value: unknown) => z.ZodType): z.ZodType =>
  z.unknown().superRefine((value, context) => {
    for (const issue of choose(value).safeParse(value).error?.issues ?? []) context.addIssue({ ...issue });
  });

const typeSchema = z.string("must be the name of a type, such as 'number'").regex(/^\S{1,100}$/);

const primitiveFunction = callable('such as (a, b) => a + b, or () => 1');
const declaredPrimitive = object(
  {
    takes: z.array(typeSchema, "must be a list of types, such as ['number', 'number']").optional(),
    returns: typeSchema.optional(),
    arity: z.int('must be a whole number from 0 up').min(0).optional(),
    run: primitiveFunction,
  },
  'a function or an object',
);

const variableNames = z.array(z.string('must be a name'), "must be a list of names, such as ['x']");
const typedVariables = record(typeSchema, 'must give each name a type');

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
    variables: either((value) => (isPlainObject(value) ? typedVariables : variableNames)).optional(),
    returns: typeSchema.optional(),
    primitives: record(
      either((value) => (isPlainObject(value) ? declaredPrimitive : primitiveFunction)),
      "must be an object of functions, such as { '+': (a, b) => a + b }",
    ),
    constant: callable('(fraction) => value').optional(),
    constants: record(
      callable('(fraction) => value'),
      'must give types their functions, such as { number: (fraction) => 10 * fraction }',
    ).optional(),
    score: callable('(program, instance) => error').optional(),
    scoreAll: callable('(programs, instance) => errors').optional(),
    concurrency: z
      .int(`must be a whole number from 1 to ${formatCount(MAX_CONCURRENCY)}`)
      .min(1)
      .max(MAX_CONCURRENCY)
      .optional(),
    cache: z.boolean('must be true or false').optional(),
    // Checked with those of the instances.
    cases: z.unknown().optional(),
    testCases: z.unknown().optional(),
    test: callable('(program, instance) => error').optional(),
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

function checkShape(schema: z.ZodType, value: unknown, root: string[]): void {
  const issues = schema.safeParse(value).error?.issues;
  if (!issues) return;
  // A mistyped key comes first, since it is often why another is missing.
  const { path, message } = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  refuse(`${[...root, ...path].join('.') || 'the default export'} ${message}`);
}

/** All that running a stored program needs: the definition's shape, primitives and types. */
export function checkLanguage(exported: unknown, module: string): Definition {
  return withPlace(`The problem ${module}`, () => {
    checkShape(definitionSchema, exported, []);
    checkVocabulary(exported as Definition);
    return exported as Definition;
  });
}

/** A module's default export as a definition, or an InputError that says what is wrong with it. */
export function checkDefinition(exported: unknown, module: string): Definition {
  const definition = exported as Definition;
  return withPlace(`The problem ${module}`, () => {
    checkShape(definitionSchema, exported, []);
    checkScoring(definition);
    checkVocabulary(definition);
    const twice = repeatedIn(instancesOf(definition).map(({ name }) => name));
    if (twice) refuse(`two instances are named "${twice}"`);
    checkCases(definition);
    return definition;
  });
}

export function optimumOf({ definition, instance, module }: CustomInstance): KnownOptimum | undefined {
  let optimum: KnownOptimum | undefined;
  try {
    optimum = typeof definition.optimum === 'function' ? definition.optimum(instance) : definition.optimum;
  } catch (error) {
    throw new InputError(`The problem ${module}: optimum threw for "${instance.name}": ${messageOf(error)}`);
  }
  withPlace(`The problem ${module}`, () => checkShape(optimumSchema.optional(), optimum, ['optimum']));
  return optimum;
}
