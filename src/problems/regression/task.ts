import type { Genome } from '../../engine/genome.js';
import { mixedMutation, type OperatorContext } from '../../engine/operators.js';
import { RPN_CROSSOVERS, RPN_MUTATIONS } from '../../engine/representations/rpn-operators.js';
import { TREE_CROSSOVERS, TREE_MUTATIONS } from '../../engine/representations/tree-operators.js';
import type { ScoringOptions, Task } from '../../engine/task.js';
import type { Tuning } from '../problem.js';
import {
  answerOf,
  errorOf,
  lossOf,
  MANY_ROWS,
  mergeFronts,
  type RegressionBest,
  rescoreFront,
} from './answer.js';
import { type DataSet, sampleRows } from './data/data-set.js';
import { Polisher } from './fitting/polisher.js';
import { parametersOf } from './fitting/uncertainty.js';
import { leaf, parseFormula } from './formula/formula.js';
import { boxOf, widened } from './formula/poles.js';
import { Alphabet } from './gp/alphabet.js';
import { PlainScorer } from './gp/plain-scorer.js';
import { ProductOperators } from './gp/product-operators.js';
import { ProductScorer } from './gp/product-scorer.js';
import { NEARLY_EXACT, type ScorerKind, type Scoring, switchingScorer } from './gp/row-scorer.js';
import { SumScorer } from './gp/sum-scorer.js';
import { TermOperators } from './gp/term-operators.js';
import { type Grammar, hasExponents, hasWeights, SEARCHED_ROWS, type Setup, toleranceOf } from './setup.js';

const MUTATION_WEIGHTS = { point: 2, subtree: 3, insert: 3, delete: 1, hoist: 0.5, swap: 0.5, move: 1 };

/** What `tailored` means where a formula is no weighted sum, so that one algorithm serves both kinds of instance. */
const PLAIN_OPERATORS: Task['tailored'] = {
  crossover: (context) =>
    (context.representation === 'tree' ? TREE_CROSSOVERS.subtree : RPN_CROSSOVERS.splice)(context),
  mutation(context) {
    const mutations = context.representation === 'tree' ? TREE_MUTATIONS : RPN_MUTATIONS;
    return mixedMutation((name) => mutations[name](context), MUTATION_WEIGHTS, context.random);
  },
};

const SUMS: Tuning = {
  population: 150,
  elites: 30,
  tournament: 4,
  crossover: 'tailored',
  crossoverRate: 0.2,
  mutation: 'tailored',
  mutationRate: 0.9,
  // These count only where an algorithm asks for mixed mutation.
  mutationWeights: MUTATION_WEIGHTS,
  restartAfter: 0,
};

const PLAIN: Tuning = {
  population: 300,
  elites: 10,
  tournament: 3,
  crossoverRate: 0.5,
  mutationRate: 0.7,
  mutationWeights: MUTATION_WEIGHTS,
  restartAfter: 10,
};

/** The `best` preset. */
export function regressionTuning(grammar: Grammar): Tuning {
  return hasWeights(grammar) ? SUMS : PLAIN;
}

/** Turns programs into printed formulas. It has a scorer of its own, so watching a run cannot change it. */
function describerOf(
  setup: Setup,
  scoring: Scoring,
  Kind: ScorerKind,
  rows: DataSet,
): (program: Genome, root: number) => RegressionBest {
  const options = { ...scoring.options, spend: undefined, backpropagation: false };
  const reader = new Kind(rows, { ...scoring, options, caseErrors: undefined });
  // A weight, with its `*`, at most doubles a sum's genes.
  const polisher = new Polisher(
    setup.train,
    { ...setup, maxSize: scoring.maxSize },
    2 * scoring.maxProgramSize + 4,
  );
  return (program, root) => answerOf(polisher.polish(reader.formulaOf(program, root)), setup);
}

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
  const isProduct = ({ reading }: Pick<ScoringOptions, 'reading'>): boolean =>
    reading === 'product' && hasExponents(setup);
  const termOperators = (context: OperatorContext<unknown>) =>
    new (isProduct(context.options as ScoringOptions) ? ProductOperators : TermOperators)(
      alphabet,
      searched,
      context,
    );

  return {
    primitives: alphabet.primitives,
    maxProgramSize,
    prefersSmall: true,
    initialSize: INITIAL_SIZE,
    ignores: isSum ? ['subexpressions', 'backpropagation', 'shortening'] : ['shortening'],
    cases: searched.target.length,
    keepsFront: true,
    readsProducts: hasExponents(setup),
    tailored: isSum
      ? {
          crossover: (context) => termOperators(context).crossover,
          mutation: (context, front) => termOperators(context).mutation(front),
        }
      : PLAIN_OPERATORS,
    geneOf: (token) => alphabet.geneOf(token),
    confirms(answer) {
      // A goal may also be a proven optimum that is far from exact, and that needs no fresh points.
      const rows = lossOf(answer) < tolerance * NEARLY_EXACT ? fresh?.() : undefined;
      return (
        !rows || errorOf(parseFormula(answer.rpn, setup.operators), rows) <= FRESH_SLACK * toleranceOf(rows)
      );
    },
    // The search's error may be that of a sample, which can flatter a formula.
    compareErrors: (answer, other) =>
      Math.abs(lossOf(answer) - lossOf(other)) <= tolerance + 1e-6 * lossOf(other)
        ? 0
        : lossOf(answer) - lossOf(other),
    conclude({ best, front }) {
      const merged = mergeFronts([front, [best]], described);
      const scored = isSampled ? rescoreFront(merged, setup) : merged;
      // Only on a sampled table can every formula that was found prove illegal.
      if (scored.length === 0) scored.push(answerOf(leaf(train.variables[0]), setup));
      const last = { ...scored[scored.length - 1] };
      if (setup.constants === 'fit')
        last.parameters = parametersOf(parseFormula(last.rpn, setup.operators), fitted);
      return { best: last, front: scored.with(-1, last) };
    },
    createScorer(options, random) {
      const scoring: Scoring = {
        alphabet,
        box,
        tolerance,
        maxSize: Math.min(maxSize, options.maxSize ?? maxSize),
        maxProgramSize,
        fitsConstants: setup.constants === 'fit',
        options,
        random,
        caseErrors: options.byCase ? new Float64Array(searched.target.length) : undefined,
      };
      let describe: ReturnType<typeof describerOf> | undefined;
      const Kind = isProduct(options) ? ProductScorer : isSum ? SumScorer : PlainScorer;
      return switchingScorer(searched, scoring, Kind, (program, root) => {
        // Other rows might round a product's exponents otherwise.
        describe ??= describerOf(described, scoring, Kind, isProduct(options) ? searched : fitted);
        return describe(program, root);
      });
    },
  };
}
