import fc from 'fast-check';
import { expect, test } from 'vitest';
import { unbeaten } from '../../../src/analysis/front.js';
import { predictionChart } from '../../../src/report/charts/prediction-chart.js';
import { tooltipAt } from '../../../src/report/charts/values.js';
import { chooseFigure } from '../../../src/report/plot.js';
import { guidesOf, results, run, truth } from '../made-up.js';

const answers = (...points) =>
  points.map(([operations, distance, testError]) => ({ operations, distance, testError }));
const bounded = truth('p', 0, { provenFront: answers([0, 50], [2, 9]), provenUpTo: 3 });
const withFront = (repeat, front) => ({ ...run('a', bounded, repeat, [[1, 1]]), front, best: front.at(-1) });
const runs = [
  withFront(0, answers([0, 50, 55], [3, 20, 30], [6, 4, 8])),
  withFront(1, answers([1, 60, 70], [3, 12, 14], [7, 4, null])),
  run('b', bounded, 0, [[1, 30]]),
];
const frontOn = (instance, choice = {}) =>
  chooseFigure(results(['a', 'b'], [instance], runs), { chart: 'front', ...choice });

test('a front holds just the points that no other beats', () =>
  fc.assert(
    fc.property(fc.array(fc.record({ operations: fc.nat(6), error: fc.nat(6) })), (points) => {
      const beats = (a, b) =>
        a.error <= b.error && a.operations <= b.operations && a.error + a.operations < b.error + b.operations;
      const places = (some) => some.map(({ operations, error }) => `${operations} ${error}`);
      const expected = points.filter((point) => !points.some((other) => beats(other, point)));
      expect(places(unbeaten(points))).toEqual([...new Set(places(expected))].sort());
    }),
    { seed: 1 },
  ));

test("merges an algorithm's fronts, and takes the best program of a run that keeps none", async () => {
  expect((await frontOn(bounded)).points.map(Object.values)).toEqual([
    ['a', 0, 50, 55],
    ['a', 3, 12, 14],
    ['a', 6, 4, 8],
    ['b', 2, 30, null],
    ['exact solver', 0, 50, null],
    ['exact solver', 2, 9, null],
  ]);
});

test('the staircase ends where the proof does, and says so', async () => {
  const figure = await frontOn(bounded);
  const solverAt = (operations) => tooltipAt(figure, figure.stops.indexOf(operations)).rows.at(-1).values[0];
  expect([0, 1, 2, 3, 6].map(solverAt)).toEqual(['50', '50', '9', '9', '–']);
  expect(guidesOf(figure)).toEqual([{ axis: 'x', value: 3, label: 'Proven up to 3 operations' }]);
});

test('a proven optimum holds at every length', async () => {
  const figure = await frontOn({ ...bounded, optimum: bounded.provenFront[1] });
  expect(tooltipAt(figure, figure.stops.length - 1).rows.at(-1).values[0]).toBe('9');
  expect(guidesOf(figure)).toEqual([]);
});

test('a proof among some programs claims nothing of the others', async () => {
  const { subtitle, panels } = await frontOn({ ...bounded, provenAmong: 'sums' });
  expect(panels[0].lines.at(-1).shape).not.toBe('floor');
  expect(subtitle).toContain('proven up to 3 operations among sums; other programs may lie below');
});

test('test errors have a panel and a chart of their own', async () => {
  const figure = await frontOn(bounded);
  expect(tooltipAt(figure, figure.stops.indexOf(3))).toMatchObject({
    columns: ['Training distance', 'Test distance'],
    rows: [{ label: 'a', values: ['12', '14'] }, { label: 'b' }, { label: 'exact solver' }],
  });
  expect((await frontOn(bounded, { chart: 'test' })).points[0]).toMatchObject({
    runs: 2,
    counted: 1,
    median: 8,
  });
});

test('a large table is thinned, and a row with no finite prediction has no dot', () => {
  const actual = Float64Array.from({ length: 100_000 }, (_, row) => row);
  const { panels } = predictionChart({ title: '', subtitle: '' }, 'y', [
    { label: 'Test', actual, predicted: actual.map((value) => 1 / value) },
  ]);
  const [dots] = panels[0].lines;
  expect([dots.points.length, dots.points[0]]).toEqual([1999, { x: 50, y: 0.02 }]);
});
