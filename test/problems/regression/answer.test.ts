import { expect, test } from 'vitest';
import { toRpn } from '../../../src/engine/program-tree.js';
import { Random } from '../../../src/engine/random.js';
import { answerOf, answersOf, MANY_ROWS } from '../../../src/problems/regression/answer.js';
import { Polisher } from '../../../src/problems/regression/fitting/polisher.js';
import { numbersOf } from '../../../src/problems/regression/formula/formula.js';
import { grammarOf } from '../../../src/problems/regression/setup.js';
import { parseRpn } from './formulas.js';

function rowsOf(count, law) {
  const random = new Random('rows');
  const x = Float64Array.from({ length: count }, () => 1 + 4 * random.fraction());
  const target = x.map((value) => law(value) + (random.fraction() - 0.5) / 100);
  return { names: ['x'], variables: ['x'], inputs: [x], targetName: 'y', target };
}

test('a large table is scored on every row, as a plain loop scores it', () => {
  const train = rowsOf(MANY_ROWS + 7, Math.sin);
  // The last row lies in a block that is not full.
  train.inputs[0][MANY_ROWS + 6] = 0;
  const laws = {
    'x sin 0.5 x exp / +': (x) => Math.sin(x) + 0.5 / Math.exp(x),
    '2.5': () => 2.5,
    x: (x) => x,
    '1e12 x * sin': (x) => Math.sin(1e12 * x),
  };
  const answers = answersOf([...Object.keys(laws), '1 1 x / /'].map(parseRpn), { train, test: null });
  for (const [index, law] of Object.values(laws).entries()) {
    const squares = train.inputs[0].reduce((sum, x, row) => sum + (law(x) - train.target[row]) ** 2, 0);
    expect(answers[index].error).toBeCloseTo(Math.sqrt(squares / train.target.length), 11);
  }
  expect(answers.at(-1).error).toBe(Infinity);
});

test('finishing tunes all the numbers of a long formula together', () => {
  const train = rowsOf(200, (x) => 2 * Math.sin(3 * x) + 5 * Math.exp(-0.7 * x) + Math.cos(7 * x) / 2 + 4);
  const rough = parseRpn('1.9 3.02 x * sin * 4.5 -0.6 x * exp * + 0.4 6.97 x * cos * + 4.1 +');
  const finished = new Polisher(train, grammarOf({}), 40).finish(rough);
  // The noise alone has an error of 0.0029.
  expect(answerOf(finished, { train, test: null }).error).toBeLessThan(0.0031);
  for (const value of numbersOf(finished)) expect(value).toBe(Number(value.toPrecision(8)));
});

test.each([
  [2, '3.00 x 2 ^ *'],
  [0.5, '3.00 x sqrt *'],
  [-1, '3.00 x /'],
  [1.97, '3.00 x 1.97 ^ *'],
])('a fitted exponent near %f is rounded only if the rows cannot tell', (exponent, form) => {
  const train = rowsOf(60, (x) => 3 * x ** exponent);
  const polished = new Polisher(train, grammarOf({}), 20).polish(parseRpn(`2.5 x ${exponent + 0.1} ^ *`));
  const shown = toRpn(polished).replace(/\d\.\d{4,}/g, (digits) => Number(digits).toFixed(2));
  expect(shown).toBe(form);
});

test('a fitted base becomes a rate, unless it is round or exp is not allowed', () => {
  const polished = (base: number, operators?) => {
    const train = rowsOf(30, () => 0);
    train.target = train.inputs[0].map((x) => base ** x);
    return toRpn(new Polisher(train, grammarOf({ operators }), 20).polish(parseRpn(`${base + 0.01} x ^`)));
  };
  expect(polished(Math.exp(-0.4))).toBe('-0.4 x * exp');
  expect(polished(2)).toBe('2 x ^');
  expect(polished(0.7, ['*', '^'])).toBe('0.7 x ^');
});
