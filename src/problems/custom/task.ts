import type { Task } from '../../engine/task.js';
import { CaseScorer } from './case-scorer.js';
import { casesOf } from './cases.js';
import type { Definition } from './definition.js';
import { countCases, FunctionScorer } from './function-scorer.js';
import { type CustomBest, Judge } from './judge.js';

export type { CustomBest };

/** `module` names the definition in messages. */
export function customTask(
  definition: Definition,
  instance: { name: string },
  module: string,
): Task<CustomBest> {
  const judge = new Judge(definition, instance, module);
  const { entries, typed, returns, maxSize } = judge.vocabulary;
  const cases = casesOf(definition, instance);
  let counted = cases && { count: cases.length as number | undefined };
  const caseCount = (): number | undefined => {
    counted ??= { count: countCases(judge) };
    return counted.count;
  };
  return {
    primitives: typed ? entries : entries.map(({ name, arity, constant }) => ({ name, arity, constant })),
    returns: typed ? returns : undefined,
    maxProgramSize: maxSize,
    prefersSmall: true,
    ignores: ['lenientDecoding', 'subexpressions', 'backpropagation', 'shortening'],
    keepsFront: cases !== undefined,
    // Finding out costs a call of `score`, so it waits until a selection needs cases.
    get cases(): number | undefined {
      return caseCount();
    },
    geneOf: (token) => judge.writer.literals.geneOf(token),
    createScorer: ({ byCase }) =>
      cases ? new CaseScorer(judge, cases) : new FunctionScorer(judge, byCase ? caseCount() : undefined),
  };
}
