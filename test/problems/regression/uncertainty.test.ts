import { describe, expect, it } from 'vitest';
import { refitted } from '../../../bench/regression/refitted.js';
import { parametersOf } from '../../../src/problems/regression/fitting/uncertainty.js';
import { numbersOf, parseFormula } from '../../../src/problems/regression/formula/formula.js';
import { OPERATORS } from '../../../src/problems/regression/formula/operators.js';

const x = [1, 2, 3, 4, 5];
const rowsOf = (target, rest) => ({
  variables: ['x'],
  inputs: [Float64Array.from(x)],
  target: Float64Array.from(target),
  ...rest,
});
const errorsOf = (rpn, ...rest) =>
  parametersOf(parseFormula(rpn, OPERATORS), ...rest).map(({ standardError }) => standardError);

describe('the uncertainty of fitted numbers', () => {
  // The least-squares line is 2.2 + 0.6 x, with s² = 2.4 / 3 and Σ(x - 3)² = 10.
  const y = [2, 4, 5, 4, 5];
  const textbook = [Math.sqrt(0.8 * (1 / 5 + 9 / 10)), Math.sqrt(0.8 / 10)].map((each) =>
    expect.closeTo(each, 10),
  );

  it("is the textbook's for a line", () => {
    expect(errorsOf('2.2 0.6 x * +', rowsOf(y))).toEqual(textbook);
  });

  it('is that of the line through the logarithms, where the error is relative', () => {
    expect(errorsOf('2.2 0.6 x * + exp', rowsOf(y.map(Math.exp), { loss: 'relative' }))).toEqual(textbook);
  });

  it('follows from known standard deviations alone, for a weighted mean', () => {
    expect(errorsOf('4', rowsOf(y, { weights: Float64Array.of(1, 4, 4, 4, 3), weighting: 'sigma' }))).toEqual(
      [expect.closeTo(0.25, 12)],
    );
  });

  it('keeps three digits where the noise is in the fourteenth', () => {
    const predicted = x.map((each) => Math.exp(-0.33 * each));
    const target = predicted.map((value, row) => value + (-1) ** row * 2e-14);
    const squares = (values) => values.reduce((sum, value) => sum + value ** 2, 0);
    const noise = squares(target.map((value, row) => value - predicted[row])) / 4;
    const wanted = Math.sqrt(noise / squares(predicted.map((value, row) => value * x[row])));
    expect(errorsOf('-0.33 x * exp', rowsOf(target))[0] / wanted).toBeCloseTo(1, 3);
  });

  it('takes the last of numbers that stand in for each other as given', () => {
    expect(errorsOf('2.2 2 0.3 x * * +', rowsOf(y))).toEqual([
      textbook[0],
      expect.closeTo(Math.sqrt(0.08) / 0.3, 10),
    ]);
  });
});

describe('fitting numbers again', () => {
  const numbersAfter = (rpn, ...rest) => numbersOf(refitted(parseFormula(rpn, OPERATORS), ...rest));
  const near = (...values) => values.map((value) => expect.closeTo(value, 7));

  it('finds the line through the logarithms', () => {
    const rows = rowsOf([2, 4, 5, 4, 5].map(Math.exp), { loss: 'relative' });
    expect(numbersAfter('1 0.1 x * exp *', rows)).toEqual(near(Math.exp(2.2), 0.6));
  });

  it('moves a number in all its places, and leaves the others', () => {
    const rows = rowsOf(x.map((each) => (3 * each) / (3 + each) + 7));
    expect(numbersAfter('1 x * 1 x + / 7 +', rows, [[0, 3]])).toEqual(near(3, 3, 7));
  });
});
