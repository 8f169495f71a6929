import type { OperatorContext } from '../../engine/operators.js';
import type { Task } from '../../engine/task.js';
import { answerOf, errorOf, MANY_ROWS, type RegressionBest } from './answer.js';
import type { DataSet } from './data/data-set.js';
import { sampleRows } from './data/split.js';
import { parseRpn, variable } from './formula/formula.js';
import { boxOf, widened } from './formula/poles.js';
import { mergeFronts, rescoreFront } from './front.js';
import { Alphabet } from './gp/alphabet.js';
import { Describer } from './gp/describer.js';
import { PLAIN_OPERATORS } from './gp/plain-operators.js';
import { PlainScorer } from './gp/plain-scorer.js';
import { type Scoring, SwitchingScorer } from './gp/row-scorer.js';
import { NEARLY_EXACT, SumScorer } from './gp/sum-scorer.js';
import { TermOperators } from './gp/term-operators.js';
import { hasWeights, SEARCHED_ROWS, type Setup, toleranceOf } from './setup.js';

/** Fresh points may lie where a formula loses a few more digits than on the training rows. */
const FRESH_SLACK = 100;
/** Larger random programs are mostly undefined on some row. */
const INITIAL_SIZE = 15;

/** `fresh` are points on which an exact answer must be exact too, before it counts. */
export function regressionTask(setup: Setup, fresh?: () => DataSet): Task<RegressionBest> {
  const { train, test, maxSize } = setup;
  const alphabet = new Alphabet(setup);
  const isSum = hasWeights(setup);
  const tolerance = toleranceOf(train);
  const box = widened(boxOf(train));
  // A sum has room for the terms that it is about to try.
  const maxProgramSize = isSum ? Math.ceil(1.25 * maxSize) + 8 : maxSize;
  const fitted = sampleRows(train, MANY_ROWS, 'fitted');
  const searched = sampleRows(fitted, SEARCHED_ROWS, 'searched');
  const described = { ...setup, train: fitted, test: test && sampleRows(test, MANY_ROWS, 'fitted') };
  const isSampled = described.train !== train || described.test !== test;
  const termOperators = (context: OperatorContext<unknown>) => new TermOperators(alphabet, searched, context);

  return {
    primitives: alphabet.primitives,
    maxProgramSize,
    prefersSmall: true,
    initialSize: INITIAL_SIZE,
    ignores: isSum ? ['subexpressions', 'backpropagation', 'shortening'] : ['shortening'],
    cases: searched.target.length,
    keepsFront: true,
    tailored: isSum
      ? {
          crossover: (context) => termOperators(context).crossover,
          mutation: (context, front) => termOperators(context).mutation(front),
        }
      : PLAIN_OPERATORS,
    geneOf: (token) => alphabet.geneOf(token),
    confirms({ rpn, error }) {
      // A goal may also be a proven optimum that is far from exact, and that needs no fresh points.
      const rows = error < tolerance * NEARLY_EXACT ? fresh?.() : undefined;
      return !rows || errorOf(parseRpn(rpn), rows) <= FRESH_SLACK * toleranceOf(rows);
    },
    // The search's error may be that of a sample, which can flatter a formula.
    compareErrors: (answer, other) =>
      Math.abs(answer.error - other.error) <= tolerance + 1e-6 * other.error ? 0 : answer.error - other.error,
    conclude({ best, front }) {
      const merged = mergeFronts([front, [best]], described);
      const scored = isSampled ? rescoreFront(merged, setup) : merged;
      // Only on a sampled table can every formula that was found prove illegal.
      if (scored.length === 0) scored.push(answerOf(variable(train.variables[0]), setup));
      return { best: scored[scored.length - 1], front: scored };
    },
    createScorer(options, random) {
      const scoring: Scoring = {
        alphabet,
        box,
        tolerance,
        cases: searched.target.length,
        maxSize: Math.min(maxSize, options.maxSize ?? maxSize),
        maxProgramSize,
        fitsConstants: setup.constants === 'fit',
        options,
        random,
        caseErrors: options.byCase ? new Float64Array(searched.target.length) : undefined,
      };
      let describer: Describer | undefined;
      return new SwitchingScorer(
        searched,
        scoring,
        () => new (isSum ? SumScorer : PlainScorer)(searched, scoring),
        (program, root) => {
          describer ??= new Describer(described, scoring);
          return describer.describe(program, root);
        },
      );
    },
  };
}
