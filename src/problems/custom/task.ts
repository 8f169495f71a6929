import type { Task } from '../../engine/task.js';
import { CaseScorer } from './case-scorer.js';
import { casesOf } from './cases.js';
import type { Definition } from './definition.js';
import { FunctionScorer } from './function-scorer.js';
import { type CustomBest, Judge } from './judge.js';

/** `module` names the definition in messages. */
export function customTask(
  definition: Definition,
  instance: { name: string },
  module: string,
): Task<CustomBest> {
  const judge = new Judge(definition, instance, module);
  const { entries, typed, returns, maxSize } = judge.vocabulary;
  const cases = casesOf(definition, instance);
  const language = {
    primitives: typed ? entries : entries.map(({ name, arity, constant }) => ({ name, arity, constant })),
    returns: typed ? returns : undefined,
    maxProgramSize: maxSize,
    prefersSmall: true,
    ignores: ['lenientDecoding', 'subexpressions', 'backpropagation', 'shortening'] as const,
    geneOf: (token: string) => judge.writer.literals.geneOf(token),
  };
  if (cases) {
    return {
      ...language,
      cases: cases.length,
      keepsFront: true,
      createScorer: () => new CaseScorer(judge, cases),
    };
  }
  const scorer = new FunctionScorer(judge, (definition.score?.length ?? 0) >= 3);
  return {
    ...language,
    get cases(): number | undefined {
      return scorer.caseErrors?.length;
    },
    scoreAhead: (program) => scorer.scoreAhead(program),
    createScorer: () => scorer,
  };
}
