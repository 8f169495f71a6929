import { expect, onTestFinished, test, vi } from 'vitest';
import { Random } from '../../../src/engine/random.js';
import { makeRun, planFit, runKindsOf } from '../../../src/experiment/fit-runs.js';
import { RunSeries } from '../../../src/experiment/fit-series.js';
import { predictionsOf } from '../../../src/problems/regression/answer.js';
import { resultOf } from '../../../src/problems/regression/fit-result.js';
import { WeightedSum } from '../../../src/problems/regression/fitting/weighted-sum.js';
import { ProductWriter, readProduct } from '../../../src/problems/regression/formula/product.js';
import { isAllowed } from '../../../src/problems/regression/formula/simplify.js';
import { ProductScorer } from '../../../src/problems/regression/gp/product-scorer.js';
import { Code, Op } from '../../../src/problems/regression/kernel/code.js';
import { parseRpn } from './formulas.js';

/** Each column is drawn by its function, from a number between 0 and 1. */
function tableOf(columns, law, rows = 120) {
  const random = new Random('rows');
  const variables = Object.keys(columns);
  const inputs = variables.map((name) =>
    Float64Array.from({ length: rows }, () => columns[name](random.fraction())),
  );
  const target = inputs[0].map((_, row) => law(...inputs.map((column) => column[row])));
  return { names: variables, variables, inputs, targetName: 'f', target };
}

const LIMIT = 20_000;

function fitOf(train, grammar = {}) {
  const { setup, losses } = planFit({ train, test: null }, { loss: 'auto', seed: 1, ...grammar });
  const series = new RunSeries(setup, runKindsOf(setup, losses), '1', LIMIT);
  for (let order = series.next(); order; order = series.next()) series.record(order, makeRun(setup, order));
  return { ...resultOf({ setup, searched: setup, losses }, series), evaluations: series.evaluations, setup };
}

const from = (low, high) => (share) => low + (high - low) * share;
const exactly = ({ best, evaluations }) => {
  expect(best.r2).toBeGreaterThan(1 - 1e-12);
  expect(evaluations).toBeLessThan(LIMIT);
  return best.expression;
};

test('a product is written as the function that was read, with or without powers', () => {
  const rows = tableOf({ x: from(1, 2), y: from(3, 4) }, () => 0, 5);
  for (const rpn of [
    '2 x * x * y sqrt / x y - 3 ^ /',
    'x y / 2 ^ 1 - 3 x y + * - exp',
    'x 1.5 ^ y -2 ^ * -4 x / + sin',
  ])
    for (const hasPowers of [true, false]) {
      const code = new Code(60);
      new ProductWriter(code, (op) => hasPowers || op !== Op.power).write(
        readProduct(Code.of(parseRpn(rpn), rows.variables)),
      );
      const written = code.formulaAt(code.root, rows.variables);
      expect(hasPowers || !code.ops.includes(Op.power)).toBe(true);
      const wanted = predictionsOf(parseRpn(rpn), rows);
      for (const [row, value] of predictionsOf(written, rows).entries())
        expect(value / wanted[row]).toBeCloseTo(1, 10);
    }
});

test('every product that is fitted to the rows is paid for', () => {
  const train = tableOf(
    { a: from(1, 2), b: from(1, 2), c: from(1, 2) },
    (a, b, c) => Math.sin(40 * a * b) + c,
    40,
  );
  const { setup, losses } = planFit({ train, test: null }, { loss: 'squared', seed: 1 });
  const [{ fit }, { score }] = [WeightedSum.prototype, ProductScorer.prototype];
  // Tuning goes back to a product after a failed step, which makes no new one.
  const sinceScore = new Set();
  let fitted = 0;
  const spies = [
    vi.spyOn(ProductScorer.prototype, 'score').mockImplementation(function (...given) {
      sinceScore.clear();
      score.apply(this, given);
    }),
    vi.spyOn(WeightedSum.prototype, 'fit').mockImplementation(function (roots) {
      const key = this.code.values.slice(0, this.code.length).join();
      if (!sinceScore.has(key)) fitted++;
      sinceScore.add(key);
      return fit.call(this, roots);
    }),
  ];
  onTestFinished(() => {
    for (const spy of spies) spy.mockRestore();
  });
  const { evaluations } = makeRun(setup, new RunSeries(setup, runKindsOf(setup, losses), '1', 1500).next());
  expect(fitted).toBeGreaterThan(0.8 * evaluations);
  expect(fitted).toBeLessThanOrEqual(evaluations);
});

test('a law comes out as a person writes it, among idle columns, and the fit then ends', () => {
  const columns = {
    m: from(1, 5),
    v: from(1, 2),
    c: from(3, 10),
    flag: Math.round,
    signed: from(-1, 1),
    same: () => 7,
  };
  const table = tableOf(columns, (m, v, c) => (m * v) / Math.sqrt(1 - (v / c) ** 2));
  expect(exactly(fitOf(table))).toBe('m * v / sqrt(1 - (v / c)^2)');
});

test('columns and targets may be 0 or negative', () => {
  const columns = { x: (share) => Math.round(8 * share) - 4, y: from(-5, -1), z: from(1, 3) };
  expect(exactly(fitOf(tableOf(columns, (x, y, z) => (-2.5 * x ** 3 * y) / z ** 2)))).toBe(
    '-2.5 * x^3 * y / z^2',
  );
});

test('columns may be of any scale', () => {
  const columns = { m: from(1e-30, 5e-30), n: from(1e30, 5e30) };
  const { best } = fitOf(tableOf(columns, (m, n) => (3e-25 * m ** 1.3) / (1 + (2e-61 * n) / m)));
  expect(best.r2).toBeGreaterThan(1 - 1e-12);
  expect(best.size).toBeLessThanOrEqual(13);
});

test('a table that is exact but for its printed digits ends the fit too', () => {
  const table = tableOf({ a: from(1, 9), b: from(1, 9) }, (a, b) => (0.023 * a ** 0.8) / b ** 2);
  for (const column of [...table.inputs, table.target])
    column.set(column.map((value) => Number(value.toPrecision(5))));
  const { best, evaluations } = fitOf(table);
  expect(best.expression).toMatch(/^0\.02\d+ \* a\^0\.(8|80000\d*|79999\d*) \/ b\^2$/);
  expect(evaluations).toBeLessThan(3000);
});

test('a law is written in the operators that are allowed', () => {
  const table = tableOf({ a: from(1, 9), b: from(1, 9) }, (a, b) => a ** 1.5 / b ** 2);
  const found = fitOf(table, { operators: ['+', '*', '/', 'sqrt'] });
  exactly(found);
  for (const { rpn } of found.front) expect(isAllowed(parseRpn(rpn), found.setup)).toBe(true);
});
