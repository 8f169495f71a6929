import { answersOf, type RegressionBest } from './answer.js';
import { numbersOf, parseRpn } from './formula/formula.js';
import { DATA_ROUNDING, type Setup, toleranceOf } from './setup.js';

/** On a large table, a longer formula must take this share off the error to be scored on all of it. */
const NOTABLE_GAIN = 0.02;

const countNumbers = ({ rpn }: RegressionBest): number => numbersOf(parseRpn(rpn)).length;

/** Shortest first, each with less error than the last. Exact formulas tie, and the plainest of them wins. */
function unbeaten(answers: readonly RegressionBest[], tolerance: number, gain: number): RegressionBest[] {
  const errorOf = ({ error }: RegressionBest): number => Math.max(tolerance, error);
  // Where the error is only the data's own rounding, a needless number always takes a little more off it.
  const merit = (answer: RegressionBest): number =>
    errorOf(answer) *
    (answer.error < tolerance * DATA_ROUNDING.within ? DATA_ROUNDING.slack ** countNumbers(answer) : 1);
  const sorted = answers
    .filter(({ error }) => error < Infinity)
    .sort((a, b) => a.operations - b.operations || merit(a) - merit(b) || a.size - b.size);
  const front: RegressionBest[] = [];
  for (const answer of sorted)
    if (front.length === 0 || errorOf(answer) < errorOf(front[front.length - 1]) * (1 - gain))
      front.push(answer);
  return front;
}

/** One front from several whose scores are those of all of `setup`'s rows. */
export function mergeFronts(fronts: readonly (readonly RegressionBest[])[], setup: Setup): RegressionBest[] {
  const fitting = fronts.flat().filter(({ size }) => size <= setup.maxSize);
  return unbeaten(fitting, toleranceOf(setup.train), 1e-9);
}

/** A front that was scored on a sample of the rows, scored on all of them. */
export function rescoreFront(front: readonly RegressionBest[], setup: Setup): RegressionBest[] {
  const notable = new Set([...unbeaten(front, toleranceOf(setup.train), NOTABLE_GAIN), ...front.slice(-1)]);
  const formulas = [...notable].map(({ rpn }) => parseRpn(rpn));
  return mergeFronts([answersOf(formulas, setup)], setup);
}
