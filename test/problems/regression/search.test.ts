import { describe, expect, it } from 'vitest';
import type { AlgorithmOptions } from '../../../src/engine/settings.js';
import { resolveOptions } from '../../../src/experiment/algorithm.js';
import { LiveRun } from '../../../src/experiment/live-run.js';
import type { Algorithm, Run } from '../../../src/experiment/records.js';
import type { RegressionBest } from '../../../src/problems/regression/answer.js';
import { benchmarkData, freshData } from '../../../src/problems/regression/benchmarks.js';
import type { DataSet } from '../../../src/problems/regression/data/data-set.js';
import { Polisher } from '../../../src/problems/regression/fitting/polisher.js';
import { numbersOf } from '../../../src/problems/regression/formula/formula.js';
import { DEFAULT_OPERATORS } from '../../../src/problems/regression/formula/operators.js';
import { isAllowed } from '../../../src/problems/regression/formula/simplify.js';
import { recommend } from '../../../src/problems/regression/recommend.js';
import { type Setup, toleranceOf } from '../../../src/problems/regression/setup.js';
import { regressionTask, regressionTuning } from '../../../src/problems/regression/task.js';
import { dataOf, parseRpn, plainError } from './formulas.js';

const setupOf = (train: DataSet, more: Partial<Setup> = {}): Setup => ({
  train,
  test: null,
  operators: DEFAULT_OPERATORS,
  constants: 'fit',
  maxSize: 85,
  ...more,
});

interface Extras {
  options?: AlgorithmOptions;
  fresh?: () => DataSet;
  /** Ends the run at an exact formula of this many operations. */
  length?: number;
  onStep?(run: LiveRun<RegressionBest>): void;
}

function search(setup: Setup, evaluations: number, { options = {}, fresh, length, onStep }: Extras = {}) {
  const settings = resolveOptions(options, () => regressionTuning(setup));
  const goal = { error: toleranceOf(setup.train), length: length ?? null };
  const run = new LiveRun(
    {
      seed: 1,
      budget: { evaluations },
      stop: 'optimal',
      problem: { type: 'regression' },
      truth: { instance: { id: 'rows' }, optimum: null, goal, solvers: [] },
      algorithm: { name: 'gp', ...settings } as Algorithm,
      repeat: 0,
    },
    regressionTask(setup, fresh),
    new Map(),
  );
  while (!run.finished) {
    run.step();
    onStep?.(run);
  }
  return run.result() as Run<RegressionBest> & { best: RegressionBest; front: RegressionBest[] };
}

const noisy = (rows: number, seed = 'rows') =>
  dataOf(rows, (x, y, random) => (3 * x) / (1 + y) + Math.sin(2 * y) + random.fraction() / 5, { seed });

describe('every way to search', () => {
  const algorithms: AlgorithmOptions[] = [
    {},
    { representation: 'rpn' },
    { preset: 'textbook' },
    { preset: 'standard', representation: 'rpn' },
    { search: 'gp', selection: 'epsilon-lexicase', downsample: 0.5 },
    { search: 'gp', selection: 'lexicase' },
    { search: 'nsga2', maxDepth: 4 },
    { search: 'mu-plus-lambda', islands: { count: 2, every: 2 } },
    { search: 'random' },
    { search: 'anneal' },
    { reading: 'product' },
    { reading: 'product', representation: 'rpn', search: 'random' },
    { reading: 'product', preset: 'standard', selection: 'epsilon-lexicase', downsample: 0.5 },
  ];
  const grammars: Partial<Setup>[] = [
    { maxSize: 24 },
    { operators: ['+', '*', '/', 'sqrt'], maxSize: 9 },
    { constants: 'none', maxSize: 15 },
    { constants: [1, 2.5], operators: ['+', '*', '/'], maxSize: 15 },
    { operators: ['-', '/', 'sin'], maxSize: 15 },
  ];

  it.each(algorithms)('keeps to the grammar and the budget, and reports what it prints: %j', (options) => {
    for (const grammar of grammars) {
      const setup = setupOf(noisy(30), { test: noisy(10, 'test'), ...grammar });
      const { best, front, evaluations } = search(setup, 120, { options: { ...options, population: 15 } });
      expect(evaluations).toBeLessThanOrEqual(120);
      expect(best).toEqual(front.at(-1));
      for (const [place, answer] of front.entries()) {
        const tokens = answer.rpn.split(' ');
        expect(isAllowed(parseRpn(answer.rpn), setup)).toBe(true);
        expect(answer.size).toBe(tokens.length);
        expect(answer.size).toBeLessThanOrEqual(setup.maxSize);
        expect(answer.error).toBeCloseTo(plainError(answer.rpn, setup.train), 10);
        if (answer.testError)
          expect(answer.testError / plainError(answer.rpn, setup.test as DataSet)).toBeCloseTo(1, 10);
        if (place === 0) continue;
        expect(answer.operations).toBeGreaterThan(front[place - 1].operations);
        expect(answer.error).toBeLessThan(front[place - 1].error);
      }
    }
  });

  it.each(['sum', 'product'] as const)(
    'makes the same %s whatever the test rows hold, watched or not',
    (reading) => {
      const rpnsOf = ({ front }: ReturnType<typeof search>) => front.map(({ rpn }) => rpn);
      const plain = search(setupOf(noisy(40)), 400, { options: { reading } });
      const watched = search(setupOf(noisy(40), { test: noisy(9, 'test') }), 400, {
        options: { reading },
        onStep: (run) => run.best,
      });
      expect(rpnsOf(watched)).toEqual(rpnsOf(plain));
    },
  );
});

describe('a law', () => {
  it.each([
    [
      'a exp(-b x) + c y',
      (x: number, y: number) => 2.71 * Math.exp(-0.83 * x) + 1.37 * y,
      5,
      [0.83, 1.37, 2.71],
    ],
    ['a x / (b + x)', (x: number) => (4.3 * x) / (1.7 + x), 3, [1.7, 4.3]],
    ['x y', (x: number, y: number) => x * y, 1, []],
  ])('comes back in its short form: %s', (_, law, length, constants) => {
    const { best } = search(setupOf(dataOf(100, law)), 30_000, { length });
    expect(best.operations).toBe(length);
    expect(numbersOf(parseRpn(best.rpn)).map(Math.abs).sort()).toEqual(constants);
  });

  it('has no more digits than data that was rounded', () => {
    const data = dataOf(100, (x) => Number(((4.3 * x) / (1.7 + x)).toPrecision(7)));
    const setup = setupOf(data);
    const { rpn, operations } = recommend(search(setup, 4000).front, {
      setup,
      searched: setup,
      losses: ['squared'],
    }).best;
    expect(operations).toBe(3);
    // 4.3 - 7.31 / (1.7 + x) is the same law, and as short.
    expect(numbersOf(parseRpn(rpn)).sort().join(' ')).toMatch(/^1\.7 4\.3( 7\.31)?$/);
  });

  it.each(['4.3 7.31 x 1.7 + / -', '-7.31 x 1.7 + / 4.3 +', '4.3 x * x 1.7 + / 1e-8 +'])(
    'is written with no more numbers than it needs: %s',
    (rpn) => {
      const setup = setupOf(dataOf(100, (x) => Number(((4.3 * x) / (1.7 + x)).toPrecision(7))));
      expect(numbersOf(new Polisher(setup.train, setup, 20).polish(parseRpn(rpn)))).toEqual([4.3, 1.7]);
    },
  );

  it.each([1e-12, 1e12])('is found as well in columns around %d', (unit) => {
    const data = dataOf(100, (x, y) => (Math.exp(-x / unit) + y / unit) / unit, { from: unit, to: 3 * unit });
    expect(search(setupOf(data), 10_000).best.r2).toBeGreaterThan(1 - 1e-15);
  });

  it('is recovered without numbers, and counts only if it holds on fresh points', () => {
    const setup = setupOf(benchmarkData('nguyen-7').train, { constants: 'none' });
    const run = search(setup, 20_000, { fresh: () => freshData('nguyen-7') });
    expect(run.evaluationsToClosest).toBe(run.evaluations);
    expect(
      plainError(
        run.best.rpn,
        dataOf(50, (x) => Math.log((x + 1) * (x * x + 1))),
      ),
    ).toBeLessThan(1e-12);
    const misled = search(setup, run.evaluations + 100, { fresh: () => freshData('nguyen-8') });
    expect(misled.evaluationsToClosest).toBeNull();
  });
});

describe('a large table', () => {
  it('is searched on a sample, and scored on every row', () => {
    const setup = setupOf(noisy(25_000), { maxSize: 20 });
    expect(regressionTask(setup).cases).toBeLessThan(5000);
    const { best } = search(setup, 300);
    expect(best.error).toBeCloseTo(plainError(best.rpn, setup.train), 10);
  });
});

it.each([
  [[], (x, y) => (2.5 * x ** 0.37) / y ** 1.21, /^2.5 \* x\^0.37 \/ y\^1.21$/],
  [['min', 'max'], (x) => Math.min(x, 2.2), /^min\((x, 2.2|2.2, x)\)$/],
  [['abs'], (x) => 3 * Math.abs(x - 1.7), /^3 \* abs\(x - 1.7\)$/],
  [['tanh'], (x) => 4 * Math.tanh(3 * (x - 2)), /^-?4 \* tanh\([^a-w]*\)$/],
  [['atan'], (x) => 4 * Math.atan(3 * x), /^-?4 \* atan\(-?3 \* x\)$/],
] as const)('finds a law with a fitted exponent, or with %j on request', (more, law, form) => {
  const setup = setupOf(dataOf(40, law), { operators: [...DEFAULT_OPERATORS, ...more] });
  expect(search(setup, 20_000, { length: 4 }).best.expression).toMatch(form);
});
