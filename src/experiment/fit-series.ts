import type { AlgorithmOptions } from '../engine/settings.js';
import { DEFAULT_WORK, type ExactSetting } from '../exact/reach.js';
import { type GroundTruth, withoutProof } from '../problems/problem.js';
import { lossOf, MANY_ROWS, type RegressionBest } from '../problems/regression/answer.js';
import { type DataSet, sampleRows } from '../problems/regression/data/data-set.js';
import { OPERATORS } from '../problems/regression/formula/operators.js';
import { log } from '../problems/regression/kernel/kernel.js';
import { type Loss, weightsOf, withLoss } from '../problems/regression/loss.js';
import { proveFormulas } from '../problems/regression/proof.js';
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
  spreadOf,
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

const FEW_ROWS = 300;
const SHORT_SUMS = [{ maxSize: 13 }, { maxSize: 23 }, { maxSize: 15, hasWaves: true }];
const LONGEST_LAW = 50;
/** A run has made a clear gain once its error has fallen to this share. */
const CLEAR_GAIN = 0.6;
/** These can mimic any smooth curve, and so hide a law that has none of them. */
const MIMICS = ['sin', 'cos', 'log'];
/** With fitted numbers a proof covers few of the search's formulas, so it should take little of the search's time. */
const PARTIAL_PROOF_SHARE = 0.15;
/** Later runs of a kind are longer, so that a long fit also searches deeper. */
const RUNS_TO_GROW = 16;
/** What multiplies the share of the kind with the best formula by the fit's first loss, and by the kind's own. */
const LEADER_BONUSES = [3, 1.5];
/** Of formulas within this share of the target's spread the shortest leads, as the likeliest to become the law. */
const NEAR_ENOUGH = 0.01;
/** With more error than this share, the data may follow no law, and long sums do best. */
const LAWLIKE = 0.15;
/** And with more than this on a large table, those take the lead, and all other kinds go on as one. */
const LAWLESS = 0.22;

/** The problem of a fit, the losses that it tries, and the training rows that its search sees. */
export function planFit(
  data: Split,
  {
    operators,
    constants,
    maxSize,
    loss,
    seed,
  }: Partial<Grammar> & { loss: Loss | 'auto'; seed: string | number },
): { setup: Setup; losses: readonly Loss[]; searched: DataSet } {
  // The order in which the operators were named must not change the search.
  const chosen = operators && OPERATORS.filter((operator) => operators.includes(operator));
  const problem = setupWith(grammarOf({ operators: chosen, constants, maxSize }), data);
  const losses = lossesFor(problem, loss);
  const setup = withLoss(problem, losses[0]);
  return { setup, losses, searched: sampleRows(setup.train, MANY_ROWS, String(seed)) };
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
      length: 40_000,
      patience: 0.15,
      effort: 2.2 * effort,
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
function patienceOf(operations: number, setup: Setup): number {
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

/** Where a series stands after some runs. The lists are by kind. */
interface Ledger {
  evaluations: number;
  runs: number[];
  /** The effort so far, over the share that the kind had at the time. The least goes next. */
  dues: number[];
  leaders: { kind: number; cost: number; error: number }[];
  /** The shortest exact formula, and the evaluations at which the series ends unless a shorter one turns up. */
  exact: { operations: number; end: number };
}

/**
 * A fit is a series of independent runs, in which each run's kind follows from the outcomes before it, cut off
 * after some count of evaluations. Threads only work ahead on the runs that are likely to come, and what lies
 * past the cut is thrown away. So the seed and that count repeat a fit on any number of threads, however it ended.
 */
export class RunSeries {
  /** Those of the runs that count. */
  readonly fronts: RegressionBest[][] = [];
  private readonly roundings: number[];
  private readonly spread: number;
  /** The runs that have been ordered and do not count yet, by their seed and evaluations. */
  private readonly ahead = new Map<string, RunOutcome | undefined>();
  private ledger: Ledger;
  private isCut: boolean = false;

  constructor(
    private readonly setup: Setup,
    private readonly kinds: readonly RunKind[],
    private readonly seed: string,
    private readonly limit: number,
  ) {
    this.roundings = this.kinds.map(({ loss }) => roundingOf(withLoss(setup, loss).train));
    this.spread = spreadOf(setup.train.target, weightsOf(setup.train));
    const zeros = this.kinds.map(() => 0);
    const leaders = LEADER_BONUSES.map(() => ({ kind: -1, cost: Infinity, error: Infinity }));
    this.ledger = {
      evaluations: 0,
      runs: zeros,
      dues: zeros,
      leaders,
      exact: { operations: Infinity, end: Infinity },
    };
  }

  /** Those of the runs that count. */
  get evaluations(): number {
    return this.ledger.evaluations;
  }

  /** The first run that does not count yet, unless the series is over. */
  get due(): RunOrder | undefined {
    return this.isCut ? undefined : this.orderAfter(this.ledger);
  }

  /** A run for a free thread. There may be none until another has ended. */
  next(): RunOrder | undefined {
    let { ledger } = this;
    for (let order = this.due; order; order = this.orderAfter(ledger)) {
      const key = keyOf(order);
      if (!this.ahead.has(key)) {
        this.ahead.set(key, undefined);
        return order;
      }
      ledger = this.advanced(ledger, order, this.ahead.get(key) ?? { ...order, front: [] });
    }
    return undefined;
  }

  record(ended: RunOrder, outcome: RunOutcome): void {
    this.ahead.set(keyOf(ended), outcome);
    for (let order = this.due; order; order = this.due) {
      const known = this.ahead.get(keyOf(order));
      if (!known) return;
      this.ahead.delete(keyOf(order));
      this.fronts.push(known.front);
      this.ledger = this.advanced(this.ledger, order, known);
      this.isCut = !known.isWhole;
    }
  }

  private orderAfter({ evaluations, runs, dues, leaders, exact }: Ledger): RunOrder | undefined {
    if (evaluations >= Math.min(this.limit, exact.end)) return undefined;
    const index = dues.indexOf(Math.min(...dues));
    const kind = this.kinds[index];
    const isBehind = leaders[0].kind !== index && leaders[0].error < LAWLIKE * this.spread;
    const share = isBehind ? (kind.trial ?? 1) : 1;
    const length = Math.round(share * kind.length * Math.sqrt(1 + runs[index] / RUNS_TO_GROW));
    const left = Math.min(this.limit, exact.end) - evaluations;
    return {
      seed: `${this.seed}/fit/${index}/${runs[index]}`,
      evaluations: Math.min(length, left),
      patience: length * (kind.patience ?? 1),
      kind,
      grammar: kind.grammars[runs[index] % kind.grammars.length],
    };
  }

  private advanced(ledger: Ledger, { kind }: RunOrder, run: Omit<RunOutcome, 'isWhole'>): Ledger {
    const index = this.kinds.indexOf(kind);
    const { target, loss = 'squared' } = this.setup.train;
    let { leaders, exact } = ledger;
    for (const answer of run.front) {
      const { operations, size } = answer;
      leaders = [kind.loss === loss ? lossOf(answer) : answer.error, lossOf(answer)].map((error, place) => {
        const cost = target.length * log(Math.max(NEAR_ENOUGH * this.spread, error)) + size;
        return cost < leaders[place].cost ? { kind: index, cost, error } : leaders[place];
      });
      if (lossOf(answer) <= this.roundings[index] && operations < exact.operations)
        exact = { operations, end: ledger.evaluations + patienceOf(operations, this.setup) };
    }
    const sums = this.kinds.length - 1;
    const isLawless = target.length >= FEW_ROWS && leaders[0].error > LAWLESS * this.spread;
    const share = LEADER_BONUSES.reduce(
      (total, bonus, place) => total * ((isLawless ? sums : leaders[place].kind) === index ? bonus : 1),
      kind.share,
    );
    const pays = (other: number): boolean => other === index || (isLawless && index < sums && other < sums);
    return {
      evaluations: ledger.evaluations + run.evaluations,
      runs: ledger.runs.with(index, ledger.runs[index] + 1),
      dues: ledger.dues.map(
        (due, other) => due + (pays(other) ? (run.evaluations * kind.effort) / share : 0),
      ),
      leaders,
      exact,
    };
  }
}

export const keyOf = ({ seed, evaluations }: RunOrder): string => `${seed} ${evaluations}`;
