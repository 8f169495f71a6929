import { operationsIn, postorder, toRpn } from '../../engine/program-tree.js';
import {
  answerOf,
  answersOf,
  lossOf,
  mergeFronts,
  predictionsOf,
  type RegressionBest,
  rescoreFront,
  SAME_ERROR,
} from './answer.js';
import { DescriptionLength } from './description-length.js';
import { dot, linearModel } from './fitting/least-squares.js';
import { Polisher, reductionsOf } from './fitting/polisher.js';
import { type Formula, leaf, parseFormula, sizeOf } from './formula/formula.js';
import { isAllowed } from './formula/simplify.js';
import { isRound } from './kernel/kernel.js';
import { type Loss, residualsOf, withLoss } from './loss.js';
import { DATA_ROUNDING, hasWeights, meanOf, type Setup, spreadOf, toleranceOf } from './setup.js';

/** Formulas are tuned again until their squared sizes, times the rows and the overhead, come to this. */
const WORK = { total: 100e6, overheadRows: 1500 };
/** So many of the leading formulas are tried with a part taken out. */
const REDUCED = 4;
/**
 * On a handful of rows, formulas of very different error may be within a few nats, which is weak evidence. Among
 * such leaders the error counts as if there were more rows.
 */
const NEAR_TIE = { nats: 3, leaders: 12, moreRows: 3 };
/**
 * The relative loss must shorten the description by the margins, in nats. Its formula may raise the squared errors
 * by so many standard deviations of that rise, and if it is the longer, the error by the factor `mostError`.
 */
const RELATIVE = { margin: 2, marginPerRow: 0.03, mostError: 1.25, mostDeviations: 2.5 };

interface Candidate {
  formula: Formula;
  /** Its description length. */
  length: number;
  risk?: number;
  isReduced?: boolean;
}

interface Choice {
  /** With the loss that it was made for. */
  setup: Setup;
  best: Formula;
  length: number;
  /** The most accurate formula of each length among all that were considered. */
  front: Formula[];
}

/** A problem, the same with only the training rows that its search sees, and the losses to choose among. */
export interface FitPlan {
  setup: Setup;
  searched: Setup;
  losses: readonly Loss[];
}

interface Recommendation {
  loss: Loss;
  best: RegressionBest;
  /** Shortest first, each with less error than the last. `best` is among them. */
  front: RegressionBest[];
}

/** Equal for formulas that differ only in their fitted numbers. */
const shapeOf = (formula: Formula): string =>
  postorder(formula)
    .map(({ label }) => (typeof label === 'number' && !isRound(label) ? 0.1 : label))
    .join(' ');

function choose(found: readonly Formula[], setup: Setup): Choice {
  const { train, constants, maxSize } = setup;
  const isFitted = constants === 'fit';
  const maxNodes = maxSize + 2;
  const lengths = new DescriptionLength(setup, maxNodes);
  const polisher = new Polisher(train, setup, maxNodes);
  const candidates: Candidate[] = [];
  const tried = new Set<string>();
  let work = 0;
  const enter = (formula: Formula, handicap: number = 0): void => {
    // Of two ways to write one formula, that with the fewer digits is the plainer.
    const length = lengths.of(formula) + toRpn(formula).length / 200 + handicap;
    if (sizeOf(formula) <= maxSize) candidates.push({ formula, length });
  };
  const consider = (given: Formula, isFound: boolean): void => {
    if (tried.has(shapeOf(given))) return;
    tried.add(shapeOf(given));
    work += (sizeOf(given) + 5) ** 2 * (train.target.length + WORK.overheadRows);
    enter(isFitted ? polisher.finish(polisher.polish(given)) : given);
    // Tuning may bring a pole nearer, so the formula as it was found stays in reserve.
    if (isFound && isFitted) enter(given, 1);
  };
  /** A risk is slow to find and only adds, so it is found for the leaders alone. */
  const leaders = (count: number): Candidate[] => {
    for (;;) {
      candidates.sort((a, b) => a.length - b.length || 0);
      const next = candidates.slice(0, count).find(({ risk }) => risk === undefined);
      if (!next) return candidates.slice(0, count);
      next.risk = lengths.riskOf(next.formula);
      next.length += next.risk;
    }
  };

  if (isFitted) consider(leaf(meanOf(train.target)), false);
  const likeliest = found
    .map((formula) => ({ formula, length: lengths.of(formula, true) }))
    .sort((a, b) => a.length - b.length || 0);
  for (const { formula, length } of likeliest) {
    if (work < WORK.total) consider(formula, true);
    else if (length < leaders(1)[0].length) enter(formula);
  }
  for (work = 0; isFitted && work < WORK.total / 2; ) {
    const next = leaders(REDUCED).find(({ isReduced }) => !isReduced);
    if (!next) break;
    next.isReduced = true;
    for (const reduction of reductionsOf(next.formula))
      if (work < WORK.total / 2 && isAllowed(reduction, setup)) consider(reduction, false);
  }
  const [first = { formula: leaf(train.variables[0]), length: Infinity }, ...others] = leaders(
    NEAR_TIE.leaders,
  );
  // Weak evidence is no relation.
  const tied =
    sizeOf(first.formula) > 1 ? others.filter(({ length }) => length < first.length + NEAR_TIE.nats) : [];
  const costOf = ({ formula, length }: Candidate): number =>
    length + NEAR_TIE.moreRows * Math.log(lengths.errorOf(formula));
  const best = tied.reduce((least, other) => (costOf(other) < costOf(least) ? other : least), first).formula;
  const front: { formula: Formula; error: number }[] = [];
  for (const formula of [...candidates.map(({ formula }) => formula), ...found]) {
    const [place, error] = [operationsIn(formula), lengths.errorOf(formula)];
    if (error < (front[place]?.error ?? Infinity) * (1 - SAME_ERROR)) front[place] = { formula, error };
  }
  return { setup, best, length: first.length, front: front.flatMap(({ formula }) => formula) };
}

function isRelativeBetter(squared: Choice, relative: Choice): boolean {
  const { train } = relative.setup;
  // In data that are exact but for their last digit, there are no errors to choose by.
  const isExact = lossOf(answerOf(squared.best, relative.setup)) < toleranceOf(train) * DATA_ROUNDING.within;
  const lead = squared.length - relative.length - RELATIVE.marginPerRow * train.target.length;
  // Errors often grow more slowly than the target. Then the small rows are no reason to miss the large ones, unless
  // only a few of those are missed, and by a formula that is no longer.
  const [own, other] = [relative, squared].map(({ best }) =>
    residualsOf(predictionsOf(best, train), { target: train.target }),
  );
  const excess = own.map((residual, row) => residual ** 2 - other[row] ** 2);
  const isFair =
    meanOf(excess) * Math.sqrt(excess.length) < RELATIVE.mostDeviations * spreadOf(excess, undefined, 0) &&
    (sizeOf(relative.best) <= sizeOf(squared.best) ||
      dot(own, own) <= RELATIVE.mostError ** 2 * dot(other, other));
  return !isExact && isFair && lead > RELATIVE.margin;
}

/** The front that passes through `best`. A formula that would hide it has less error only by being less likely. */
function frontThrough(best: RegressionBest, others: RegressionBest[], setup: Setup): RegressionBest[] {
  const beside = others.filter((other) => {
    const side = Math.sign(other.operations - best.operations);
    return side * (best.error - other.error) > 0 && side * (1 - lossOf(other) / lossOf(best)) > SAME_ERROR;
  });
  let least = Infinity;
  return mergeFronts([[best], beside], setup).filter(({ error }) => {
    const falls = error < least;
    least = Math.min(least, error);
    return falls;
  });
}

/**
 * The formula, and of `losses` the loss, that make the `searched` training rows shortest to describe. `found`
 * may come from searches under any loss. The test rows have no say, and the scores are those of all rows.
 */
export function recommend(found: readonly { rpn: string }[], plan: FitPlan): Recommendation {
  const { searched, losses } = plan;
  const formulas = [...new Set(found.map(({ rpn }) => rpn))]
    .map((rpn) => parseFormula(rpn, searched.operators))
    .concat(hasWeights(searched) ? linearModel(searched.train) : [])
    .filter((formula) => sizeOf(formula) <= searched.maxSize);
  const choices = losses.map((loss) => choose(formulas, withLoss(searched, loss)));
  const chosen = choices.length > 1 && isRelativeBetter(choices[0], choices[1]) ? 1 : 0;
  const setup = withLoss(plan.setup, losses[chosen]);
  const choice = choices[chosen];
  const sampled = mergeFronts([answersOf(choice.front, choice.setup)], choice.setup);
  const others = rescoreFront(sampled, setup, searched.train !== plan.setup.train);
  let best = answerOf(choice.best, setup);
  // Of exact formulas the shortest is best. And the choice may be undefined on a row outside the sample.
  if (lossOf(best) <= toleranceOf(setup.train) || best.error + lossOf(best) === Infinity) {
    const front = mergeFronts([[best], others], setup);
    if (front.length === 0) throw new Error('No legal formula was found. Give the fit more evaluations.');
    best = front.findLast(({ operations }) => operations <= best.operations) ?? front[0];
  }
  return { loss: losses[chosen], best, front: frontThrough(best, others, setup) };
}
