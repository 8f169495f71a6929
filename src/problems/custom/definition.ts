/** A candidate, ready to run: it takes a value for each of the problem's `variables`, in their order. */
export type Program<Value = number> = (...variables: Value[]) => Value;

/** What is known to be best. It decides when a run has succeeded, and the search never sees it. */
export interface KnownOptimum {
  /** A run succeeds once its error is this or less. */
  error: number;
  /** The fewest operations that reach that error. */
  operations?: number;
}

/** A problem of your own: the default export of the module that a config's `problem.module` names. */
export interface ProblemDefinition<Value = number, Item extends { name: string } = { name: string }> {
  /** The names of a program's inputs. */
  variables?: readonly string[];
  /** What programs are built from. A function's count of parameters is its arity; with none it is a leaf. */
  primitives: Readonly<Record<string, (...operands: Value[]) => Value>>;
  /** Gives programs evolved constants, each made from a fraction in [0, 1). */
  constant?(fraction: number): Value;
  /** A program's error: 0 or more, and lower is better. NaN and Infinity rank last. */
  score(program: Program<Value>, instance: Item): number;
  /** Variants of the problem, each with its own runs. Without them there is one. */
  instances?: readonly Item[];
  optimum?: KnownOptimum | ((instance: Item) => KnownOptimum | undefined);
  /** The most nodes in a program. Default: 63. */
  maxSize?: number;
}

/** Returns the definition as it is, for the sake of types and an editor's completion. */
export function defineProblem<Value = number, Item extends { name: string } = { name: string }>(
  definition: ProblemDefinition<NoInfer<Value>, Item>,
): ProblemDefinition<Value, Item> {
  return definition;
}
