import { lossOf, type RegressionBest } from '../problems/regression/answer.js';
import { log } from '../problems/regression/kernel/kernel.js';
import { weightsOf, withLoss } from '../problems/regression/loss.js';
import { roundingOf, type Setup, spreadOf } from '../problems/regression/setup.js';
import { FEW_ROWS, patienceOf, type RunKind, type RunOrder, type RunOutcome } from './fit-runs.js';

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
    const exact = { operations: Infinity, end: Infinity };
    this.ledger = { evaluations: 0, runs: zeros, dues: zeros, leaders, exact };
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
