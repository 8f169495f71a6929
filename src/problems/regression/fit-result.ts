import { quote } from '../../tables/cells.js';
import type { GroundTruth } from '../problem.js';
import { answerOf, answersOf, errorOf, mergeFronts, type RegressionBest, SAME_ERROR } from './answer.js';
import { type Categories, columnsOf, inputNamed } from './data/categories.js';
import type { DataSet } from './data/data-set.js';
import { linearModel } from './fitting/least-squares.js';
import { roundingsOf } from './fitting/polisher.js';
import { type Parameter, parametersOf } from './fitting/uncertainty.js';
import { type Formula, isNumber, parseFormula } from './formula/formula.js';
import { notationsOf } from './formula/notation.js';
import type { Interval } from './formula/operators.js';
import { boxOf } from './formula/poles.js';
import { type Loss, withLoss } from './loss.js';
import { MODEL_VERSION } from './model.js';
import { byPlainError } from './proof.js';
import { type FitPlan, recommend } from './recommend.js';
import { type Setup, toleranceOf } from './setup.js';

export interface FitFormula extends RegressionBest {
  /** Its error is the least that the exact solver proves possible within its count of operations. */
  proven: boolean;
}

export interface FitResult {
  modelVersion: typeof MODEL_VERSION;
  target: string;
  inputs: string[];
  /** The token that stands for each input in an `rpn`. A text column may have one for each of its values. */
  variables: string[];
  /** The values of each text column. */
  categories: Categories;
  /** Of each other input, on the training rows. */
  ranges: Record<string, Interval>;
  /** By name. Empty unless the table has a row of units. */
  units: NonNullable<DataSet['units']>;
  rows: { train: number; test: number };
  /** The one that the formulas were fitted by. */
  loss: Loss;
  /** The recommended formula, chosen by the training rows alone. */
  best: FitFormula & { parameters: Parameter[] };
  /** The form that was given, where there was no search. */
  form?: string;
  /** The recommended formula in each notation. */
  formula: { text: string; latex: string; javascript: string; python: string };
  /** Shortest first, each with less training error than the one before. */
  front: FitFormula[];
  /** Least squares on every input. */
  linear: RegressionBest;
  /** Empty, and `provenUpTo` null, where nothing was proven. */
  provenFront: RegressionBest[];
  provenUpTo: number | null;
  /** The formulas that the proof covers, where the search can make others too. */
  provenAmong?: string;
  /** The proof is by `error`, which is the squared loss with no weights, whatever the fit's own. */
  provenLoss?: string;
  /** What was dropped or left out of the data. */
  notes: string[];
  /** These two repeat the fit. */
  seed: string;
  evaluations: number;
  interrupted: boolean;
  timing: { ms: number };
}

function rangesOf(train: DataSet): FitResult['ranges'] {
  const ranges = boxOf(train).map((range, index) => [train.names[index], range] as const);
  return Object.fromEntries(
    ranges.filter(([name]) => inputNamed(name, train.categories).level === undefined),
  );
}

/** With no digit that leaves its error as it is. */
function shortLinearModel(rows: DataSet): Formula {
  const model = linearModel(rows);
  const error = errorOf(model, rows);
  const slack = error * SAME_ERROR + toleranceOf({ target: rows.target }) / 1000;
  return roundingsOf(model).find((rounded) => Math.abs(errorOf(rounded, rows) - error) <= slack) ?? model;
}

export type FitModel = Omit<FitResult, 'notes' | 'seed' | 'evaluations' | 'interrupted' | 'timing'>;

/** One formula as a model, with nothing proven. The linear model is fitted to `searched`. */
export function modelOf(setup: Setup, searched: DataSet, best: FitResult['best']): FitModel {
  const { train, test } = setup;
  const formula = parseFormula(best.rpn, setup.operators);
  return {
    modelVersion: MODEL_VERSION,
    target: train.targetName,
    inputs: columnsOf(train),
    variables: train.variables,
    categories: train.categories ?? {},
    ranges: rangesOf(train),
    units: train.units ?? {},
    rows: { train: train.target.length, test: test?.target.length ?? 0 },
    loss: train.loss ?? 'squared',
    best,
    formula: notationsOf(formula, train),
    front: [best],
    linear: answerOf(shortLinearModel(searched), setup),
    provenFront: [],
    provenUpTo: null,
  };
}

/** What the choice of the recommended formula says of the data. */
export function verdictsOf({ best, loss, target, form }: FitModel): string[] {
  const verdicts = [
    !form &&
      isNumber(best.rpn) &&
      `No relation was found: no formula describes ${quote(target)} better than a constant by more than chance would.`,
    loss === 'relative' &&
      'Errors were taken as relative, by fitting logarithms, so that a miss of 1% counts the same on every row.',
  ];
  return verdicts.filter((verdict) => verdict !== false);
}

/** What the runs and the proof come to, scored on all rows. */
export function resultOf(
  plan: FitPlan,
  { fronts, truth }: { fronts: RegressionBest[][]; truth?: GroundTruth<RegressionBest> },
): FitModel {
  const { setup, searched } = plan;
  const formulaOf = ({ rpn }: RegressionBest): Formula => parseFormula(rpn, setup.operators);
  const provenFront = answersOf((truth?.provenFront ?? []).map(formulaOf), setup);
  const { provenUpTo = -1, provenAmong, provenLoss, optimum } = truth ?? {};
  const isFitted = setup.constants === 'fit';
  // With no fitted numbers the proof covers every formula, so none may hide one that it proves better.
  const found = isFitted ? [...provenFront, ...fronts.flat()] : mergeFronts([provenFront, ...fronts], setup);
  const { loss, best, front } = recommend(found, plan);
  const tolerance = toleranceOf({ target: setup.train.target });
  const marked = (answer: RegressionBest): FitFormula => {
    const floor = provenFront.findLast(({ operations }) => operations <= answer.operations);
    if (!floor || (answer.operations > provenUpTo && !optimum)) return { ...answer, proven: false };
    const [less, more] = [answer.error, floor.error].sort((a, b) => a - b);
    return { ...answer, proven: more <= Math.max(tolerance, less * (1 + SAME_ERROR)) };
  };
  // The numbers were fitted to the searched rows, so those alone say how well they are known.
  const parameters = isFitted ? parametersOf(formulaOf(best), withLoss(searched, loss).train) : [];
  const isProofsLoss = loss === (setup.train.loss ?? 'squared');
  return {
    ...modelOf(withLoss(setup, loss), searched.train, { ...marked(best), parameters }),
    front: front.map(marked),
    provenFront,
    provenUpTo: provenUpTo < 0 ? null : provenUpTo,
    ...(provenAmong && { provenAmong: isProofsLoss ? provenAmong : byPlainError(provenAmong) }),
    ...(provenLoss && { provenLoss }),
  };
}
