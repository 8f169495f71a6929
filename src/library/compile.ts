import { InputError, rethrowAt } from '../errors.js';
import { compileRpn } from '../problems/custom/compile.js';
import type { ProblemDefinition, Program } from '../problems/custom/definition.js';
import { checkLanguage } from '../problems/custom/validate.js';
import { vocabularyOf } from '../problems/custom/vocabulary.js';

/** Turns a stored program's `rpn` back into a function of the problem's variables. */
export function compile<Value, Item extends { name: string }>(
  rpn: string,
  problem: ProblemDefinition<Value, Item>,
): Program<Value> {
  if (typeof rpn !== 'string')
    throw new InputError("compile takes a program's rpn as text, such as run.best.rpn.");
  try {
    const vocabulary = vocabularyOf(checkLanguage(problem, 'definition'));
    return compileRpn(rpn, vocabulary, 'definition') as Program<Value>;
  } catch (error) {
    rethrowAt('compile', error);
  }
}
