import type { RegressionBest } from './answer.js';
import { numbersOf, parseRpn } from './formula/formula.js';
import { boxOf, hasPoleOnCloserLook } from './formula/poles.js';
import { MANY_ROWS } from './front.js';
import { Code } from './kernel/code.js';
import { type Setup, toleranceOf } from './setup.js';

/**
 * The formula of a front that should do best on new rows, judged by the training rows alone: the one that
 * makes the data shortest to describe, where error, nodes and fitted numbers each cost something. One that may
 * have a pole inside the data's range is passed over, unless it is far more accurate than any without.
 */
export function recommend(front: readonly RegressionBest[], setup: Setup): RegressionBest {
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
  const costs = front.map(costOf);
  return front[costs.indexOf(Math.min(...costs))];
}
