import type { GroundTruth } from '../problem.js';
import {
  answerOf,
  answersOf,
  mergeFronts,
  type RegressionBest,
  ranked,
  recommend,
  rescoreFront,
} from './answer.js';
import type { DataSet } from './data/data-set.js';
import { linearModel } from './fitting/least-squares.js';
import { Polisher } from './fitting/polisher.js';
import { parseFormula } from './formula/formula.js';
import { formulaJavaScript, formulaLatex, formulaPython, nameText } from './formula/notation.js';
import type { Loss } from './loss.js';
import { MODEL_VERSION } from './model.js';
import { SEARCHED_ROWS, type Setup, toleranceOf } from './setup.js';

/** The search drops digits of its constants that change the error by less than this share. */
const SAME_ERROR = 1e-6;
/** This many of the likeliest recommendations have all their numbers tuned together, by the table's size. */
const FINALISTS = { small: 4, large: 1 };

export interface FitFormula extends RegressionBest {
  /** Its error is the least that the exact solver proves possible within its count of operations. */
  proven: boolean;
}

export interface FitResult {
  modelVersion: typeof MODEL_VERSION;
  target: string;
  inputs: string[];
  /** The token that stands for each input in an `rpn`. */
  variables: string[];
  /** By name. Empty unless the table has a row of units. */
  units: NonNullable<DataSet['units']>;
  rows: { train: number; test: number };
  /** The one that the formulas were fitted by. */
  loss: Loss;
  /** The recommended formula, chosen by the training rows alone. */
  best: FitFormula;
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
  /** What was dropped or left out of the data. */
  notes: string[];
  /** These two repeat the fit. */
  seed: string;
  evaluations: number;
  interrupted: boolean;
  timing: { ms: number };
}

function comparerFor(train: DataSet): (answer: RegressionBest, other: RegressionBest) => boolean {
  const tolerance = toleranceOf(train);
  return (answer, other) => answer.error <= Math.max(tolerance, other.error * (1 + SAME_ERROR));
}

/** The solver gives the numbers that it fits every digit. */
function withFewerDigits(proven: RegressionBest, setup: Setup): RegressionBest {
  if (setup.constants !== 'fit') return proven;
  const isAsGood = comparerFor(setup.train);
  const polished = answerOf(
    new Polisher(setup.train, setup, proven.size + 2).polish(parseFormula(proven.rpn, setup.operators)),
    setup,
  );
  return polished.operations === proven.operations && isAsGood(polished, proven) ? polished : proven;
}

function withFinishedFinalists(front: RegressionBest[], setup: Setup): RegressionBest[] {
  const count = setup.train.target.length > SEARCHED_ROWS ? FINALISTS.large : FINALISTS.small;
  const finalists = ranked(front, setup).slice(0, count);
  const polisher = new Polisher(setup.train, setup, Math.max(1, ...finalists.map(({ size }) => size)) + 2);
  const finished = finalists.map(({ rpn }) =>
    answerOf(polisher.finish(parseFormula(rpn, setup.operators)), setup),
  );
  return mergeFronts([front, finished], setup);
}

/** What the runs and the proof come to, scored on all rows. */
export function resultOf(
  setup: Setup,
  searched: DataSet,
  { fronts, truth }: { fronts: RegressionBest[][]; truth?: GroundTruth<RegressionBest> },
): Omit<FitResult, 'notes' | 'seed' | 'evaluations' | 'interrupted' | 'timing'> {
  const { train, test } = setup;
  const rescored = (answers: RegressionBest[]): RegressionBest[] =>
    answers.map(({ rpn }) => answerOf(parseFormula(rpn, setup.operators), setup));
  const sample = { ...setup, train: searched, test: null };
  const merged = withFinishedFinalists(mergeFronts(fronts, sample), sample);
  const found = searched === train ? rescored(merged) : rescoreFront(merged, setup);

  const provenFront = rescored(truth?.provenFront ?? []);
  const { provenUpTo = -1, provenAmong, optimum } = truth ?? {};
  const isAsGood = comparerFor(train);
  const shortened = provenFront.map((proven) => withFewerDigits(proven, setup));
  const front = mergeFronts([shortened, found], setup).map((answer): FitFormula => {
    const floor = provenFront.findLast(({ operations }) => operations <= answer.operations);
    const isCovered = floor && (answer.operations <= provenUpTo || optimum);
    return { ...answer, proven: Boolean(isCovered && isAsGood(answer, floor) && isAsGood(floor, answer)) };
  });
  if (front.length === 0) throw new Error('No legal formula was found. Give the fit more evaluations.');

  const best = recommend(front, setup) as FitFormula;
  const formula = parseFormula(best.rpn, setup.operators);
  return {
    modelVersion: MODEL_VERSION,
    target: train.targetName,
    inputs: train.names,
    variables: train.variables,
    units: train.units ?? {},
    rows: { train: train.target.length, test: test?.target.length ?? 0 },
    loss: train.loss ?? 'squared',
    best,
    formula: {
      text: `${nameText(train.targetName)} = ${best.expression}`,
      latex: formulaLatex(formula, train),
      javascript: formulaJavaScript(formula, train),
      python: formulaPython(formula, train),
    },
    front,
    linear: answersOf([linearModel(searched)], setup)[0],
    provenFront,
    provenUpTo: provenUpTo < 0 ? null : provenUpTo,
    ...(provenAmong !== undefined && { provenAmong }),
  };
}
