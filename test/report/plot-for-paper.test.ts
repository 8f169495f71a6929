import { describe, expect, test } from 'vitest';
import { hasBands, namesIn, subtitleOf } from '../../src/report/charts/drawing.js';
import { chooseFigure } from '../../src/report/plot.js';
import { guidesOf, results, run, truth } from './made-up.js';

const solvers = [
  { method: 'bfs', expressions: 5000, timing: { ms: 4 } },
  { method: 'fast', expressions: 300, timing: { ms: 1 } },
];
const puzzle = truth('p', 0, { solvers });
const NAMES = ['a', 'a=b', 'tree[size=5]'];
const old = NAMES.map((name) =>
  run(name, puzzle, 0, [
    [1, 9],
    [10, 4],
    [20, 0],
  ]),
);
const counted = old.map((one) => ({ ...one, applications: 100, applicationsToClosest: 100 }));
const figureOf = (choice, runs = counted) =>
  chooseFigure(results(NAMES, [puzzle], runs), { chart: 'convergence', ...choice });

test('--hide leaves out a line or a row with its points, and refuses a name that is not there', async () => {
  expect(namesIn(await figureOf({ hide: ['a=b'] }))).toEqual(['a', 'tree[size=5]']);
  const { y, rows, points } = await figureOf({ chart: 'success', hide: ['a'] });
  expect(y.labels).toEqual(points.map(({ algorithm }) => algorithm));
  expect(rows.map(({ label }) => label)).toEqual(['a=b', 'tree[size=5]']);
  await expect(figureOf({ hide: ['b'] })).rejects.toThrow('no "b" to hide');
});

test('--hide takes the points of a line whose name the legend shortens', async () => {
  const names = ['a', 'b'.repeat(70)];
  const both = results(
    names,
    [puzzle],
    names.map((name) => run(name, puzzle, 0, [[1, 9]])),
  );
  const [, label] = namesIn(await chooseFigure(both, {}));
  const { points } = await chooseFigure(both, { hide: [label] });
  expect(new Set(points.map(({ algorithm }) => algorithm))).toEqual(new Set(['a']));
});

describe("the solver's cost", () => {
  test.each(['convergence', 'ecdf', 'ecdf-optimal', 'evaluations'])(
    'is not drawn among the evaluations of %s',
    async (chart) => {
      const figure = await figureOf({ chart });
      expect(guidesOf(figure).filter(({ axis }) => axis === 'x')).toEqual([]);
      expect(namesIn(figure).join()).not.toContain('solver');
    },
  );

  test('has a named line for each method, among operator applications', async () => {
    const { points } = await figureOf({ chart: 'ecdf-applications' });
    const arrival = (name) =>
      points.find(({ algorithm, share }) => algorithm === name && share === 1).applications;
    // The first points of the grid at or after 100, 300 and 5,000.
    expect(['a', 'exact solver (fast)', 'exact solver (bfs)'].map(arrival)).toEqual([100, 316, 5233]);
    const convergence = await figureOf({ x: 'applications', algorithm: ['a'] });
    expect(guidesOf(convergence).slice(0, 2)).toMatchObject([
      { value: 5000, label: 'Exact solver (bfs): 5,000' },
      { value: 300, label: 'Exact solver (fast): 300' },
    ]);
    expect(convergence.points.find(({ median }) => median === 4).applications).toBe(56);
  });

  test.each([{ chart: 'ecdf-applications' }, { x: 'applications' }])(
    '%j needs runs that counted them',
    (choice) => expect(figureOf(choice, old)).rejects.toThrow('count of operator applications'),
  );

  test('can be left out, with the optimum', async () => {
    expect(guidesOf(await figureOf({ x: 'applications', solver: false }))).toEqual([]);
    expect(namesIn(await figureOf({ chart: 'ecdf-applications', solver: false }))).toEqual(NAMES);
  });
});

test('a name may hold = signs, and so may its new label', async () => {
  const label = ['a=b=Second', 'tree[size=5]=n = 5'];
  expect(namesIn(await figureOf({ label }))).toEqual(['a', 'Second', 'n = 5']);
  expect((await figureOf({ chart: 'success', label })).y.labels).toEqual(['a', 'Second', 'n = 5']);
});

test('the subtitle speaks of bands only where they are drawn', async () => {
  for (const bands of [undefined, false]) {
    const figure = await figureOf({ bands });
    expect([hasBands(figure), subtitleOf(figure).includes('band')]).toEqual([bands ?? true, bands ?? true]);
  }
});

test('an axis takes a range and a title', async () => {
  const figure = await figureOf({ xMin: 2, xMax: 15, xTitle: 'Cost', yMax: 5 });
  expect(figure).toMatchObject({ x: { min: 2, max: 15, ownTitle: 'Cost' }, panels: [{ axis: { max: 5 } }] });
});

test.each([
  [{ label: ['z=Z'] }, 'This chart shows "a", "a=b"'],
  [{ label: ['a='] }, 'NAME=TEXT'],
  [{ label: ['a=b=a'] }, 'two lines the name "a"'],
  [{ xMin: 500 }, 'from 500 to 20'],
  [{ chart: 'ecdf', yMax: 80 }, '0.5 is 50%'],
  [{ chart: 'success', yMin: 1 }, 'holds names'],
])('%j is refused', (choice, message) =>
  expect(figureOf(choice)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(message),
  }),
);
