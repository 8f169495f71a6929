import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { labelsFor } from '../../src/report/charts/text.js';
import { chooseFigure } from '../../src/report/plot.js';
import { guidesOf, results, run, truth } from './made-up.js';

const easy = truth('easy');
const impossible = truth('impossible', 3, { numbers: [1, 2, 3, 4] });
const runs = [
  run('a', easy, 0, [
    [1, 40],
    [10, 0],
  ]),
  run('a', easy, 1, [
    [1, 20],
    [50, 0],
  ]),
  run('a', impossible, 0, [
    [1, 13],
    [100, 5],
  ]),
  run('a', impossible, 1, [
    [1, 83],
    [20, 3],
  ]),
  run('b', easy, 0, [[2, 7]]),
];
const small = results(['a', 'b'], [easy, impossible], runs);

const pointsOf = async (chart, choice = {}, source = small) =>
  (await chooseFigure(source, { chart, ...choice })).points;
const guideValues = (figure) => guidesOf(figure).map(({ axis, value }) => [axis, value]);

describe('convergence', () => {
  test('pools gaps to each optimum, and a run that stopped keeps its last one', async () => {
    const points = await pointsOf('convergence', { algorithm: ['a'] });
    // numpy.percentile([10, 20, 40, 80], [25, 50, 75]), and the same of [0, 0, 0, 2]
    expect(points[0]).toEqual({ algorithm: 'a', evaluations: 1, q1: 17.5, median: 30, q3: 50 });
    expect(points.at(-1)).toEqual({ algorithm: 'a', evaluations: 100, q1: 0, median: 0, q3: 0.5 });
  });

  test('shows raw distance on one puzzle, with a line at the optimum and none at the cost of the solver', async () => {
    const figure = await chooseFigure(small, { chart: 'convergence', instance: '2' });
    expect(figure.points.at(-1).median).toBe(4);
    expect(guideValues(figure)).toEqual([['y0', 3]]);
  });

  test('has no value before the first legal program', async () => {
    const points = await pointsOf('convergence', { algorithm: ['b'] });
    expect(points.slice(0, 2).map(({ median }) => median)).toEqual([null, 7]);
  });

  test('counts generations on request', async () => {
    const points = await pointsOf('convergence', {
      algorithm: ['a'],
      instance: 'easy',
      x: 'generations',
    });
    expect(points.map(({ generations, median }) => [generations, median])).toEqual([
      [0, 10],
      [1, 10],
      [2, 10],
      [3, 10],
      [4, 0],
    ]);
  });

  test('draws the published hash functions as lines', async () => {
    const hash = truth('hash', null, { solvers: [] });
    const source = results(['a'], [hash], [run('a', hash, 0, [[1, 90]])]);
    source.experiment.problem = { type: 'hash', bits: 16, fitness: 'avalanche' };
    const guides = guideValues(await chooseFigure(source, { chart: 'convergence' }));
    expect(guides).toContainEqual(['y0', expect.closeTo(8.59, 2)]);
  });
});

test('the ECDF at each point is the share of runs that had arrived by then', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.option(fc.integer({ min: 1, max: 100 })), { minLength: 1 }),
      async (hits) => {
        const made = hits.map((hit, repeat) => run('a', easy, repeat, [hit ? [hit, 0] : [1, 5]]));
        const points = await pointsOf('ecdf', {}, results(['a'], [easy], made));
        expect(points.at(-1).evaluations).toBe(Math.max(...hits.map((hit) => hit ?? 100)));
        for (const { evaluations, share } of points) {
          expect(share).toBe(hits.filter((hit) => hit && hit <= evaluations).length / hits.length);
        }
      },
    ),
    { seed: 1, numRuns: 30 },
  ));

test('the ECDF steps at each arrival, in a band that widens where instances differ', async () => {
  const lineOf = async (source) => (await chooseFigure(source, { chart: 'ecdf' })).panels[0].lines[0];
  const tenOn = (instance, hits) =>
    Array.from({ length: 10 }, (_, repeat) => run('a', instance, repeat, [repeat < hits ? [97, 0] : [1, 5]]));
  const alone = await lineOf(results(['a'], [easy], tenOn(easy, 5)));
  // scipy.stats.binomtest(5, 10).proportion_ci(method='wilson')
  const step = { x: 97, y: 0.5, low: expect.closeTo(0.2366, 4), high: expect.closeTo(0.7634, 4) };
  expect([alone.shape, alone.points.find(({ y }) => y > 0)]).toEqual(['cumulative', step]);
  // Each of ten instances is always solved or never, so 100 runs say no more than nine independent ones.
  const ten = Array.from({ length: 10 }, (_, index) => truth(`p${index}`));
  const split = await lineOf(
    results(
      ['a'],
      ten,
      ten.flatMap((one, index) => tenOn(one, index % 2 ? 10 : 0)),
    ),
  );
  expect(split.points.at(-1).low).toBeCloseTo(0.2265, 4);
});

test('whole errors give no more room to the stretch from 0 to 1 than a decade has', async () => {
  const axisOf = async (worst, choice = {}) => {
    const made = [0, 0, 1, 1].map((error, repeat) =>
      run('a', easy, repeat, [
        [1, worst],
        [5, error],
      ]),
    );
    return (await chooseFigure(results(['a'], [easy], made), choice)).panels[0].axis;
  };
  expect((await axisOf(16)).type).toBe('linear');
  expect(await axisOf(900)).toMatchObject({ type: 'magnitude', unit: 1 });
  expect(await axisOf(900, { yScale: 'linear' })).toMatchObject({
    type: 'linear',
    title: 'Distance',
  });
  expect((await axisOf(16, { yScale: 'log' })).type).toBe('magnitude');
});

test('success has Wilson intervals', async () => {
  // scipy.stats.binomtest(3, 4).proportion_ci(method='wilson')
  const [low, high] = [0.3006, 0.9544].map((end) => expect.closeTo(end, 3));
  expect((await pointsOf('success'))[0]).toMatchObject({ runs: 4, closestRate: 0.75, low, high });
});

test('boxes hold the successes alone, and count them', async () => {
  expect(await pointsOf('evaluations')).toMatchObject([
    { runs: 4, counted: 3, min: 10, q1: 15, median: 20, q3: 35, max: 50 },
    { runs: 1, counted: 0, median: null },
  ]);
});

test('difficulty groups puzzles by their shortest solution', async () => {
  const long = truth('long', 0, { goal: { error: 0, length: 5 } });
  const source = results(['a'], [long, easy], [...runs.slice(0, 2), run('a', long, 0, [[1, 1]])]);
  expect(await pointsOf('difficulty', {}, source)).toMatchObject([
    { shortest: 2, closestRate: 1 },
    { shortest: 5, closestRate: 0 },
  ]);
});

test('scaling charges failed runs to the successes, and keeps the methods of the solver apart', async () => {
  const large = { ...impossible, solvers: [{ method: 'fast', expressions: 9, timing: { ms: 7 } }] };
  const points = await pointsOf('scaling', {}, results(['a', 'b'], [easy, large], runs));
  expect(points.map(Object.values)).toEqual([
    ['a', 3, 3],
    ['a', 4, 12],
    ['b', 3, null],
    ['b', 4, null],
    ['exact solver (bfs)', 3, 4],
    ['exact solver (bfs)', 4, null],
    ['exact solver (fast)', 3, null],
    ['exact solver (fast)', 4, 7],
  ]);
});

test.each([
  ['fitness', { bestError: 5, medianError: 60 }],
  ['length', { size: 9, length: 3 }],
  ['diversity', { diversity: 0.7, illegalShare: 0.2 }],
])('%s reads its own columns of the history', async (chart, expected) => {
  const source = results(['a'], [easy], [run('a', easy, 0, [[1, 5]], 10, [[0, 10, 5, 60, 9, 3, 0.7, 0.2]])]);
  const points = await pointsOf(chart, {}, source);
  expect(Object.fromEntries(points.map(({ measure, median }) => [measure, median]))).toEqual(expected);
});

test('a curve of the population does not begin with the runs that ended within their first', async () => {
  const lucky = run('a', easy, 0, [[1, 0]], 1, [[0, 1, 0, 0, 9, 3, 1, 0]]);
  const usual = run('a', easy, 1, [[1, 5]], 10, [[0, 10, 5, 60, 9, 3, 0.7, 0.2]]);
  const points = await pointsOf('fitness', { x: 'evaluations' }, results(['a'], [easy], [lucky, usual]));
  expect(points.map(({ evaluations, median }) => [evaluations, median])).toEqual([
    [10, 5],
    [10, 60],
  ]);
});

describe('many algorithms', () => {
  const swept = (settings) => {
    const algorithms = settings.map((values, index) => ({
      name: `v${index}`,
      variantOf: { name: 'v', values },
    }));
    const made = algorithms.map(({ name }, index) => run(name, easy, 0, [[100 - index, 0]]));
    return results(algorithms, [easy], made);
  };

  test('a sweep over one option is a line, in the order of its values', async () => {
    const { x, panels } = await chooseFigure(swept([{ size: 100 }, { size: 20 }]), { chart: 'sweep' });
    expect(x.labels).toEqual(['20', '100']);
    expect(panels[0].lines[0].points).toEqual([
      { x: 0, y: 99 },
      { x: 1, y: 100 },
    ]);
  });

  test('a sweep over two is a heat map of every variant, while other charts keep the best 30', async () => {
    const source = swept(
      Array.from({ length: 36 }, (_, index) => ({ p: index % 6, q: Math.floor(index / 6) })),
    );
    const map = await chooseFigure(source, { chart: 'sweep', algorithm: ['v'] });
    expect(map.kind).toBe('cells');
    expect(map.cells[8]).toMatchObject({ x: 2, y: 1, value: 92, text: '92' });
    expect(map.points).toHaveLength(36);
    const { points, subtitle } = await chooseFigure(source, { chart: 'success' });
    expect([points.length, points[0].algorithm]).toEqual([30, 'v6']);
    expect(subtitle).toContain('the best 30 of 36');
  });

  test('a sweep names the values that never succeeded, and marks its best cell', async () => {
    const source = swept([{ size: 5 }, { size: 20 }]);
    source.runs = async function* () {
      yield* [run('v0', easy, 0, [[1, 3]]), run('v1', easy, 0, [[9, 0]])];
    };
    const { x, subtitle } = await chooseFigure(source, { chart: 'sweep' });
    expect(x.labels).toEqual(['5*', '20']);
    expect(subtitle).toContain('* No run succeeded for v0');
    const map = await chooseFigure(
      swept([
        { p: 1, q: 1 },
        { p: 2, q: 1 },
      ]),
      { chart: 'sweep' },
    );
    expect(map.cells.map(({ isBest }) => isBest)).toEqual([false, true]);
  });

  test('a sweep is drawn by the figure that names its leader', async () => {
    const source = swept([
      { p: 1, q: 1 },
      { p: 2, q: 1 },
    ]);
    source.runs = async function* () {
      for (const [name, distance, testError] of [
        ['v0', 1, 9],
        ['v1', 2, 3],
      ])
        yield { ...run(name, easy, 0, [[1, distance]]), best: { distance, operations: 2, testError } };
    };
    const { cells, subtitle, points } = await chooseFigure(source, { chart: 'sweep' });
    expect(points[1]).toMatchObject({ ert: null, median: 2, medianTestError: 3 });
    expect(cells.find(({ isBest }) => isBest)).toMatchObject({ x: 1, value: 3 });
    expect(subtitle).toContain('median test distance');
  });

  test('each keeps a style of its own, whichever are chosen', async () => {
    const source = swept(Array.from({ length: 24 }, (_, size) => ({ size })));
    const styles = async (choice) =>
      (await chooseFigure(source, choice)).panels[0].lines.map((line) => `${line.colour} ${line.dash}`);
    const all = await styles({ chart: 'convergence' });
    expect(new Set(all).size).toBe(24);
    expect(await styles({ chart: 'ecdf', algorithm: ['v9'] })).toEqual([all[9]]);
  });

  test('long names are cut, and stay different', () => {
    const labels = labelsFor(['1', '2'].map((middle) => `${'🌳'.repeat(60)}${middle}${'é'.repeat(60)}`));
    expect(new Set(labels).size).toBe(2);
    for (const label of labels) expect([...label].length <= 60 && label.isWellFormed()).toBe(true);
  });

  test("a sweep's variants all lose their options' names, if one must", () => {
    const names = ['1', '0.125'].map((rate) => `tree[population=100,mutationRate=${rate},crossover=subtree]`);
    expect(labelsFor(names.slice(0, 1))).toEqual(names.slice(0, 1));
    expect(labelsFor(names)).toEqual(['tree[100,1,subtree]', 'tree[100,0.125,subtree]']);
  });
});

test('a huge experiment is drawn from its first repeats, and says so', async () => {
  const instances = Array.from({ length: 1000 }, (_, index) => truth(`p${index}`));
  const names = Array.from({ length: 100 }, (_, index) => `a${index}`);
  const made = [0, 1, 2].map((repeat) => run('a0', instances[0], repeat, [[5, 0]]));
  const source = results(names, instances, made);
  const { subtitle } = await chooseFigure(source, { chart: 'success' });
  expect(subtitle).toContain('the first 2 runs');
  expect((await pointsOf('success', { instance: '1' }, source))[0].runs).toBe(3);
});

test.each([
  [{ algorithm: ['c'] }, 'no algorithm "c"'],
  [{ instance: '3' }, 'a position from 1 to 2'],
  [{ instance: '0' }, 'no instance "0"'],
  [{ instance: 'impossible', algorithm: ['b'] }, 'no finished run'],
  [{ chart: 'sweep' }, 'needs an algorithm with a sweep'],
  [{ chart: 'success', x: 'generations' }, 'no choice of x axis'],
])('%j is refused', async (choice, message) => {
  const refusal = { name: 'InputError', message: expect.stringContaining(message) };
  await expect(chooseFigure(small, { chart: 'convergence', ...choice })).rejects.toMatchObject(refusal);
});
