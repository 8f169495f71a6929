import type { RegressionBest } from './answer.js';
import { MANY_ROWS } from './answer.js';
import { numbersOf, parseRpn } from './formula/formula.js';
import { boxOf, hasPoleOnCloserLook } from './formula/poles.js';
import { Code } from './kernel/code.js';
import { type Setup, toleranceOf } from './setup.js';

/**
 * A front in the order of how well it should do on new rows, judged by the training rows alone. First is what
 * makes the data shortest to describe, where error, nodes and fitted numbers each cost something. One that may
 * have a pole inside the data's range is passed over, unless it is far more accurate than any without.
 */
export function ranked(front: readonly RegressionBest[], setup: Setup): RegressionBest[] {
  const { train, constants } = setup;
  const tolerance = toleranceOf(train);
  const box = boxOf(train);
  const rows = Math.min(train.target.length, MANY_ROWS);
  const costOf = ({ rpn, error, size }: RegressionBest): number => {
    const formula = parseRpn(rpn);
    const code = Code.of(formula, train.variables);
    const fitted = constants === 'fit' ? numbersOf(formula).length : 0;
    // Enough numbers pass through any rows, so each row that one uses up is no evidence.
    const freeRows = rows - fitted - size / 8;
    if (freeRows < 1) return Infinity;
    const poleFactor = hasPoleOnCloserLook(code, code.length - 1, box) ? 10 : 1;
    const variance = ((Math.max(tolerance, error) * poleFactor) ** 2 * rows) / freeRows;
    return Math.log(variance) + (size + (fitted * Math.log(rows)) / 2) / freeRows;
  };
  return front
    .map((answer) => ({ answer, cost: costOf(answer) }))
    .sort((a, b) => a.cost - b.cost || 0)
    .map(({ answer }) => answer);
}

export function recommend(front: readonly RegressionBest[], setup: Setup): RegressionBest {
  return ranked(front, setup)[0];
}
