import { expect, test } from 'vitest';
import { Random } from '../../src/engine/random.js';
import { fit } from '../../src/library/fit.js';
import { linearModel } from '../../src/problems/regression/fitting/least-squares.js';
import { formulaText } from '../../src/problems/regression/formula/notation.js';
import { parseRpn } from '../problems/regression/formulas.js';

const random = new Random('rows');
const a = Array.from({ length: 60 }, () => 1 + 4 * random.fraction());
const b = a.map(() => 1 + 4 * random.fraction());
const noisy = a.map((value, row) => value * b[row] + 3 * Math.sin(value) + random.fraction());
const QUICK = { exact: false, workers: 1 };

test('a fit that was stopped is repeated by its evaluations, and test rows change no choice', async () => {
  const stop = new AbortController();
  const onProgress = ({ evaluations }) => evaluations > 500 && stop.abort();
  const held = (target) => ({ inputs: { b: [2, 3, 4], a: [1, 2, 3] }, target });
  const first = await fit({ a, b }, noisy, {
    ...QUICK,
    test: held([5, 9, 13]),
    signal: stop.signal,
    onProgress,
  });
  const { evaluations } = first;
  const second = await fit({ a, b }, noisy, {
    exact: false,
    workers: 2,
    test: held([-70, 0, 8]),
    evaluations,
  });
  expect(first.interrupted).toBe(true);
  expect(second.front.map(({ rpn }) => rpn)).toEqual(first.front.map(({ rpn }) => rpn));
  expect(second.best.rpn).toBe(first.best.rpn);
  expect(second.best.testR2).toBeLessThan(first.best.testR2);
  expect(first.best.r2).toBeGreaterThan(first.linear.r2);

  const predicted = first.predict(a.map((value, row) => [value, b[row]]));
  const squares = predicted.reduce((sum, value, row) => sum + (value - noisy[row]) ** 2, 0);
  expect(Math.sqrt(squares / a.length)).toBeCloseTo(first.best.error, 12);
});

test('the linear model is least squares, whatever constant or repeated columns there are', () => {
  const x = Float64Array.of(1, 2, 3, 4);
  const inputs = [x, x.map(() => 0.1), x.map((value) => 2e12 * value)];
  const model = linearModel({ inputs, variables: ['x', 'c', 'd'], target: Float64Array.of(6, 5, 7, 10) });
  const rounded = formulaText(model).replace(/[\d.]+/g, (digits) => String(+Number(digits).toFixed(9)));
  expect(rounded).toBe(formulaText(parseRpn('3.5 1.4 x * +')));
});

test.each([
  [{ a: [1, 2] }, [1, 2, 3], {}, '"a" has 2 values, where 3 are needed'],
  [[[1, 2], [3]], [1, 2], {}, 'the row at index 1 must have 2 values'],
  [[{ a: 1 }, { a: '2' }], [1, 2], {}, 'holds a string at index 1'],
  [[1, 2, null, 4, Number.NaN], [1, 2, 3, 4, 5], {}, 'too few rows'],
  [a, a.map(() => 7), {}, 'is constant'],
  [a, b, { second: 1 }, 'second'],
  [a, b, { test: { inputs: { z: [1] }, target: [1] } }, '"x" must be an array'],
])('bad arguments are named (%#)', async (inputs, target, options, cause) => {
  await expect(fit(inputs, target, options)).rejects.toThrow(cause);
});

test('text and booleans are inputs, and predict names a value that is new', async () => {
  const rows = a.map((x, row) => ({ x, flag: row % 2 === 0, soil: ['Clay', 'sand', 'loam'][row % 3] }));
  const target = rows.map(({ x, flag, soil }) => x + 10 * +flag + 3 * +(soil === 'sand'));
  const model = await fit(rows, target, { ...QUICK, evaluations: 2000 });
  expect(model.inputs).toEqual(['x', 'flag', 'soil']);
  expect(
    model.predict([
      [2, true, 'SAND'],
      [2, 0, 'clay'],
      [2, 0, null],
    ]),
  ).toEqual([15, 2, NaN].map((y) => (y ? expect.closeTo(y) : y)));
  expect(() => model.predict([[2, true, 'peat']])).toThrow('"soil" is "peat"');
});
