import { describe, expect, it } from 'vitest';
import { uncertaintyOf } from '../../../src/problems/regression/fitting/uncertainty.js';
import { parseFormula } from '../../../src/problems/regression/formula/formula.js';
import { OPERATORS } from '../../../src/problems/regression/formula/operators.js';

const x = [1, 2, 3, 4, 5];
const rowsOf = (target, weights) => ({
  variables: ['x'],
  inputs: [Float64Array.from(x)],
  target: Float64Array.from(target),
  weights: weights && Float64Array.from(weights),
});
const errorsOf = (rpn, ...rest) =>
  uncertaintyOf(parseFormula(rpn, OPERATORS), ...rest).map(({ standardError }) => standardError);

describe('the uncertainty of fitted numbers', () => {
  // The least-squares line is 2.2 + 0.6 x, with s² = 2.4 / 3 and Σ(x - 3)² = 10.
  const y = [2, 4, 5, 4, 5];
  const textbook = [Math.sqrt(0.8 * (1 / 5 + 9 / 10)), Math.sqrt(0.8 / 10)].map((each) =>
    expect.closeTo(each, 10),
  );

  it("is the textbook's for a line", () => {
    expect(errorsOf('2.2 0.6 x * +', rowsOf(y))).toEqual(textbook);
    const [, slope] = uncertaintyOf(parseFormula('2.2 0.6 x * +', OPERATORS), rowsOf(y));
    expect(slope.information).toBeCloseTo(55 / 0.8);
  });

  it('is that of the line through the logarithms, where the error is relative', () => {
    expect(errorsOf('2.2 0.6 x * + exp', rowsOf(y.map(Math.exp)), { isRelative: true })).toEqual(textbook);
  });

  it('follows from known standard deviations alone, for a weighted mean', () => {
    expect(errorsOf('4', rowsOf(y, [1, 4, 4, 4, 3]), { variance: 1 })).toEqual([0.25]);
  });

  it('is unknown for numbers that stand in for each other', () => {
    expect(errorsOf('2.2 2 0.3 x * * +', rowsOf(y))).toEqual([textbook[0], null, null]);
  });
});
