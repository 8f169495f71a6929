import { InputError, withPlace } from '../errors.js';
import type { BooleanConfig } from '../problems/boolean/config.js';
import type { ProblemDefinition, Program } from '../problems/custom/definition.js';
import { customKind } from '../problems/custom/kind.js';
import { problemKindOf } from '../problems/kinds.js';
import type { RegressionProblem } from '../problems/regression/compile.js';

/** Turns a stored program's `rpn` back into a function of the problem's variables. */
export function compile(
  rpn: string,
  problem: Partial<BooleanConfig> & { type: 'boolean' },
): (...inputs: (boolean | number)[]) => boolean;
export function compile(rpn: string, problem: RegressionProblem): Program<number>;
export function compile<Value, Item extends { name: string }>(
  rpn: string,
  problem: ProblemDefinition<Value, Item>,
): Program<Value>;
export function compile(rpn: string, problem: object): (...variables: never[]) => unknown {
  if (typeof rpn !== 'string') {
    throw new InputError("compile takes a program's rpn as text, such as run.best.rpn.");
  }
  return withPlace('compile', () => {
    const kind = Object(problem).type === undefined ? customKind : problemKindOf(problem);
    if (kind.compile) return kind.compile(rpn, problem);
    throw new InputError('the problem must be one of your own, or of type "boolean" or "regression".');
  });
}
