import { expect, test } from 'vitest';
import { tree } from '../../../../src/engine/program-tree.js';
import { check } from '../../../../src/problems/countdown/check/check.js';
import { difficultyOf, effortOf, levels } from '../../../../src/problems/countdown/levels.js';
import { resolveRules } from '../../../../src/problems/countdown/rules.js';
import { allSolutions } from '../../../../src/problems/countdown/solver/all-solutions.js';

const game = (options, rules = '4=10') => levels({ seed: 1, ...options }, resolveRules(rules));
const sorted = (signs) => [...signs].sort().join('');

test('a whole game has different sets, legal solutions and rising difficulty', () => {
  const made = game({ count: 500 });
  expect(new Set(made.map(({ numbers }) => numbers.join())).size).toBe(500);
  const difficulties = made.map(({ difficulty }) => difficulty);
  expect(difficulties).toEqual(difficulties.toSorted((a, b) => a - b));
  for (const level of made) {
    expect(check(level.solution.expression, level, '4=10').exact).toBe(true);
    expect(sorted(level.solution.rpn.replace(/[\d ]/g, ''))).toBe(sorted(level.operators));
  }
});

test('a seed decides the levels', () => {
  expect(game({ count: 5 }, 'countdown')).toEqual(game({ count: 5 }, 'countdown'));
  expect(game({ count: 5, seed: 2 })).not.toEqual(game({ count: 5 }));
});

test.each([
  [{}, '2,300'],
  [{ eachOperatorOnce: true }, '776'],
  [{ keepOrder: true, maxParentheses: 0 }, '420'],
])('asked for too many under %j, it says that %s exist', (options, count) => {
  expect(() => game({ count: 5000 }, { preset: '4=10', ...options })).toThrow(
    `only ${count} of that kind exist.`,
  );
});

test('solutions are counted by algebra, among those with the operators of the level', () => {
  const all = game({ count: 2300 });
  expect(new Set(all.map(({ numbers, operators }) => `${numbers}${operators}`)).size).toBe(2300);
  const countOf = (digits, signs) =>
    all.find(({ numbers, operators }) => numbers.join('') === digits && operators === signs).solutions;
  expect(countOf('1234', '+++')).toBe(1);
  // The 1 multiplies the 3, the 4, 3 + 3, 3 + 4 or the whole sum.
  expect(countOf('1334', '++*')).toBe(5);
  // One formula, 9 + 8 - 6 - 1, solves both of these.
  expect([countOf('1689', '+--'), countOf('1689', '---')]).toEqual([1, 1]);
});

test('operators can be restricted, and solutions demanded', () => {
  const made = game({ count: 20, minSolutions: 3 }, { preset: '24', operators: '+*' });
  expect(
    made.filter(({ operators, solutions }) => /^[+*]{3}$/.test(operators) && solutions >= 3),
  ).toHaveLength(20);
});

test('without a count, a small game gives all that it has', () => {
  // 1 + 9, 2 + 8, 3 + 7, 4 + 6, 5 + 5 and 2 * 5.
  expect(game({ size: 2 })).toHaveLength(6);
});

test('effort is the documented sum', () => {
  const solution = tree('*', tree('/', tree(1), tree(2)), tree('-', tree(7), tree(7)));
  const [half, zero, product, pair] = [3 + Math.log2(1.5) + 5 + 5, 1, 1, 0.5];
  expect(effortOf(solution)).toBeCloseTo(half + zero + product + pair);
  expect(difficultyOf([solution, solution])).toBeCloseTo(effortOf(solution) - 1);
});

test('hands known to be hard rank above easy ones', () => {
  const [easy, middling, hard] = [
    [1, 1, 4, 6],
    [4, 5, 7, 9],
    [3, 3, 8, 8],
  ].map((numbers) => difficultyOf(allSolutions({ numbers, target: 24 }, resolveRules('24'), 'symmetry')));
  expect(easy).toBeLessThan(middling);
  expect(middling).toBeLessThan(hard);
});
