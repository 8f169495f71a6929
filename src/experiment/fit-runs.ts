import type { AlgorithmOptions } from '../engine/settings.js';
import { DEFAULT_WORK, type ExactSetting } from '../exact/reach.js';
import { type GroundTruth, withoutProof } from '../problems/problem.js';
import { MANY_ROWS, type RegressionBest } from '../problems/regression/answer.js';
import { sampleRows } from '../problems/regression/data/data-set.js';
import { OPERATORS } from '../problems/regression/formula/operators.js';
import { type Loss, withLoss } from '../problems/regression/loss.js';
import { proveFormulas } from '../problems/regression/proof.js';
import type { FitPlan } from '../problems/regression/recommend.js';
import {
  type Grammar,
  grammarOf,
  hasExponents,
  hasWeights,
  lossesFor,
  roundingOf,
  SEARCHED_ROWS,
  type Setup,
  type Split,
  setupWith,
} from '../problems/regression/setup.js';
import { regressionTask, regressionTuning } from '../problems/regression/task.js';
import type { LiveRun, Observer } from './live-run.js';
import { type PreparedInstance, startSingleRun } from './single-run.js';

/** One way to search, of which a fit makes many runs. */
export interface RunKind {
  loss: Loss;
  options: AlgorithmOptions;
  /** Its runs take these in turn, to narrow the fit's own. */
  grammars: Partial<Grammar>[];
  /** The evaluations of its first run, and about what one of them costs. */
  length: number;
  /** A run ends sooner if this share of its length passes without a clear gain. */
  patience?: number;
  /** The share of that length which a run gets while another kind leads with what may be a law. */
  trial?: number;
  effort: number;
  /** Its part of the effort, beside the other kinds'. */
  share: number;
}

export interface RunOrder {
  seed: string;
  evaluations: number;
  patience: number;
  kind: RunKind;
  grammar: Partial<Grammar>;
}

export interface RunOutcome {
  front: RegressionBest[];
  evaluations: number;
  /** False if it was stopped from outside. */
  isWhole: boolean;
}

export const FEW_ROWS = 300;
const SHORT_SUMS = [{ maxSize: 13 }, { maxSize: 23 }, { maxSize: 15, hasWaves: true }];
const LONGEST_LAW = 50;
/** A run has made a clear gain once its error has fallen to this share. */
const CLEAR_GAIN = 0.6;
/** These can mimic any smooth curve, and so hide a law that has none of them. */
const MIMICS = ['sin', 'cos', 'log'];
/** With fitted numbers a proof covers few of the search's formulas, so it should take little of the search's time. */
const PARTIAL_PROOF_SHARE = 0.15;

export function planFit(
  data: Split,
  options: Partial<Grammar> & { loss: Loss | 'auto'; seed: string | number },
): FitPlan {
  // The order in which the operators were named must not change the search.
  const operators = options.operators && OPERATORS.filter((name) => options.operators?.includes(name));
  const problem = setupWith(grammarOf({ ...options, operators }), data);
  const losses = lossesFor(problem, options.loss);
  const setup = withLoss(problem, losses[0]);
  // The search gets no test row, and of a large table only a sample.
  const train = sampleRows(setup.train, MANY_ROWS, String(options.seed));
  return { setup, losses, searched: { ...setup, train, test: null } };
}

export function proveFit(setup: Setup, exact: ExactSetting): GroundTruth<RegressionBest> {
  const share = setup.constants === 'fit' ? PARTIAL_PROOF_SHARE : 1;
  return proveFormulas(setup, exact, false, share * DEFAULT_WORK);
}

/** In the order in which they begin, with long sums last. */
export function runKindsOf(setup: Setup, losses: readonly Loss[]): RunKind[] {
  // An evaluation of a sum costs about as much as 700 rows do, and a run of sums takes a few seconds.
  const effort = 700 + Math.min(setup.train.target.length, SEARCHED_ROWS);
  const sums = { loss: losses[0], options: {}, grammars: [{}], length: 1e8 / effort, effort, share: 1.5 };
  const maxSize = Math.min(setup.maxSize, LONGEST_LAW);
  const operators = setup.operators.filter((name) => !MIMICS.includes(name));
  const products = losses.toReversed().map(
    (loss): RunKind => ({
      loss,
      options: { reading: 'product', population: 60 },
      grammars:
        loss === 'relative' ? [{ maxSize, operators }, { maxSize }] : [{ maxSize }, { maxSize, operators }],
      length: 44_000,
      patience: 0.15,
      effort: 2 * effort,
      share: loss === losses[0] ? 1 : 0.7,
    }),
  );
  // Few rows support only a short formula, which a front of long ones and of waves hides.
  const calm = setup.operators.filter((name) => name !== 'sin' && name !== 'cos');
  const grammars = SHORT_SUMS.map((short) => ({
    maxSize: Math.min(maxSize, short.maxSize),
    operators: short.hasWaves ? setup.operators : calm,
  }));
  const isSmall = setup.train.target.length < FEW_ROWS && hasWeights(setup);
  const short = losses.map((loss) => ({ ...sums, loss, grammars, length: 5000, share: 1 / losses.length }));
  return [
    ...(hasExponents(setup) ? products : []),
    ...(isSmall ? short : []),
    { ...sums, trial: hasExponents(setup) ? 0.3 : 1 },
  ];
}

/** The evaluations to spend on finding a shorter form of an exact formula, which is likelier the longer it is. */
export function patienceOf(operations: number, setup: Setup): number {
  // Through few rows, many long formulas pass.
  if (2 * operations > setup.train.target.length) return Infinity;
  return hasWeights(setup) ? 200 + 8 * operations ** 3 : 20_000 + 100 * operations ** 3;
}

/** One run of the `best` preset. Once it is exact, it goes on only to find a shorter form. */
export function startFitRun(
  problem: Setup,
  { seed, evaluations, patience, kind, grammar }: RunOrder,
): { live: LiveRun<RegressionBest>; finish(): RunOutcome } {
  const setup = withLoss({ ...problem, ...grammar }, kind.loss);
  const instance: PreparedInstance<RegressionBest> = {
    problem: { type: 'regression' },
    task: regressionTask(setup),
    truth: () => ({ instance: { id: 'fit' }, ...withoutProof() }),
    tuning: () => regressionTuning(setup),
  };
  const rounding = roundingOf(setup.train);
  let [shortest, least, end] = [Infinity, Infinity, patience];
  const live = startSingleRun(instance, { ...kind.options, seed, evaluations, stop: 'budget' });
  live.observe(() => {
    const exact = live.assembly.evaluator.archive?.members.find(({ error }) => error <= rounding);
    if (exact && exact.length < shortest) {
      shortest = exact.length;
      end = live.evaluations + Math.min(patience, patienceOf(shortest, setup));
    } else if (!exact && live.bestError < CLEAR_GAIN * least) {
      least = live.bestError;
      end = live.evaluations + patience;
    }
    if (live.evaluations >= end) live.stop();
  });
  const finish = (): RunOutcome => ({
    front: live.finish().front ?? [],
    evaluations: live.evaluations,
    isWhole: live.evaluations >= Math.min(end, evaluations),
  });
  return { live, finish };
}

export function makeRun(problem: Setup, order: RunOrder, observer: Observer = () => {}): RunOutcome {
  const { live, finish } = startFitRun(problem, order);
  live.observe(observer);
  return finish();
}
