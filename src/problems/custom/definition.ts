import { ANY_TYPE, type ConstantKind, type Primitive } from '../../engine/primitive-set.js';
import type { ScoreChannel } from './calls.js';
import { caseError } from './values.js';

/** A candidate, ready to run: it takes a value for each of the problem's `variables`, in their order. */
export type Program<Value = number> = (...variables: Value[]) => Value;

/** The program that `score` and `test` are given, which can also describe itself. */
export interface Candidate<Value = number> extends Program<Value> {
  /** Its count of nodes. */
  readonly size: number;
  /** Its count of nodes that have operands. */
  readonly operations: number;
  /** The steps from its root to its farthest leaf. */
  readonly depth: number;
  readonly expression: string;
  readonly rpn: string;
}

/** A primitive that says more of itself than a bare function can. */
export interface DeclaredPrimitive<Value = number> {
  /** In a typed problem, the types of its operands. A leaf may leave them out. */
  takes?: readonly string[];
  /** In a typed problem, the type of its value. */
  returns?: string;
  /** Its count of operands, where neither `takes` nor the function's parameters give it. */
  arity?: number;
  run(...operands: Value[]): Value;
}

/** What a program should return for one value of each variable. */
export interface Case<Value = number> {
  inputs: readonly Value[];
  output: Value;
}

/** A program's error, or one error for each case. Each is 0 or more. */
export type Errors = number | ArrayLike<number>;

/** What is known to be best. It decides when a run has succeeded, and the search never sees it. */
export interface KnownOptimum {
  /** A run succeeds once its error is this or less. Above 0 it is a threshold, which a program may beat. */
  error: number;
  /** The fewest operations that reach that error. */
  operations?: number;
}

/** A problem of your own: the default export of the module that a config's `problem.module` names. */
export interface ProblemDefinition<Value = number, Item extends { name: string } = { name: string }> {
  /** The names of a program's inputs. In a typed problem, each name with its type. */
  variables?: readonly string[] | Readonly<Record<string, string>>;
  /** The type of a whole program. It makes the problem typed. */
  returns?: string;
  /** What programs are built from. A function's count of parameters is its arity; with none it is a leaf. */
  primitives: Readonly<Record<string, ((...operands: Value[]) => Value) | DeclaredPrimitive<Value>>>;
  /** Gives programs evolved constants, each made from a fraction in [0, 1). */
  constant?(fraction: number): Value;
  /** The same for a typed problem: a function for each type that has constants. */
  constants?: Readonly<Record<string, (fraction: number) => Value>>;
  /**
   * Lower is better, and NaN and Infinity rank last. One that takes `sample` may, under `downsample`,
   * compute the errors at those positions alone.
   */
  score?(program: Candidate<Value>, instance: Item, sample?: readonly number[]): Errors | PromiseLike<Errors>;
  /** In place of `score`: gives what that would for each program of a batch. */
  scoreAll?(
    programs: Candidate<Value>[],
    instance: Item,
    sample?: readonly number[],
  ): ArrayLike<Errors> | PromiseLike<ArrayLike<Errors>>;
  /** How many calls of an async `score` may be under way in one run. Default: 1. */
  concurrency?: number;
  /** A program is scored once, and its score is stored with the results. */
  cache?: boolean;
  /** In place of `score`. An instance may have `cases` of its own. */
  cases?: readonly Case<Value>[];
  /** Gives a run's `best.testError`. The search never sees it. */
  test?(program: Candidate<Value>, instance: Item): Errors | PromiseLike<Errors>;
  /** In place of `test`. An instance may have `testCases` of its own. */
  testCases?: readonly Case<Value>[];
  /** Variants of the problem, each with its own runs. Without them there is one. */
  instances?: readonly Item[];
  optimum?: KnownOptimum | ((instance: Item) => KnownOptimum | undefined);
  /** The most nodes in a program. Default: 63. */
  maxSize?: number;
}

export type Definition = ProblemDefinition<unknown>;

/** One instance of a user's problem. `module` names the definition in messages. */
export interface CustomInstance {
  definition: Definition;
  instance: { name: string };
  module: string;
  /** Every call of a costly module goes through here. */
  channel?: ScoreChannel;
}

/** What messages call a problem that is given as an object. */
export const DEFINITION = 'definition';

export const SOLE_INSTANCE = { name: 'default' };

export function instancesOf(definition: Definition): readonly { name: string }[] {
  return definition.instances ?? [SOLE_INSTANCE];
}

/** An instance's cases. Beside a `score` there are none: an instance's `cases` is then the module's own data. */
export function casesOf(
  definition: Definition,
  instance: { name: string },
): readonly Case<unknown>[] | undefined {
  if (definition.score || definition.scoreAll) return undefined;
  return (instance as { cases?: readonly Case<unknown>[] }).cases ?? definition.cases;
}

/** There are none beside a `test`. Beside a `score`, an instance's field of that name may be the score's own data. */
export function testCasesOf(definition: Definition, instance: { name: string }): Definition['testCases'] {
  if (definition.test) return undefined;
  const own = (instance as Pick<Definition, 'testCases'>).testCases;
  const areCases =
    casesOf(definition, instance) || ['inputs', 'output'].every((key) => key in Object(own?.[0]));
  return (areCases && own) || definition.testCases;
}

export function testOf(definition: Definition, instance: { name: string }): Definition['test'] {
  const cases = testCasesOf(definition, instance);
  if (!cases) return definition.test?.bind(definition);
  return (program) => cases.map(({ inputs, output }) => caseError(program(...inputs), output));
}

/** Whether a module says that its calls are slow. A plain function that returns a promise shows it only when called. */
export function declaresCostly({ score, scoreAll, test, concurrency, cache }: Definition): boolean {
  const isAsync = [score, test].some(
    (run) => Object.prototype.toString.call(run) === '[object AsyncFunction]',
  );
  return isAsync || Boolean(scoreAll || (score && (cache || concurrency)));
}

/** Returns the definition as it is, for the sake of types and an editor's completion. */
export function defineProblem<Value = number, Item extends { name: string } = { name: string }>(
  definition: ProblemDefinition<NoInfer<Value>, Item>,
): ProblemDefinition<Value, Item> {
  return definition;
}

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
    maxSize: definition.maxSize ?? DEFAULT_MAX_SIZE,
  };
}
