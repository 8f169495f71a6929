import { expect, it } from 'vitest';
import { DEFAULT_OPERATORS } from '../../../src/problems/regression/formula/operators.js';
import { regressionKind } from '../../../src/problems/regression/kind.js';
import { checkExact, proveFormulas } from '../../../src/problems/regression/proof.js';

const X = [0.3, 0.7, 1.1, 1.9, 2.3, 3.1, 4.3, 5.9];
const STEPS = {
  '^': Math.pow,
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
};

function setupOf(law, grammar = {}, xs = X) {
  const [inputs, target] = [[Float64Array.from(xs)], Float64Array.from(xs, law)];
  const train = { names: ['x'], variables: ['x'], inputs, targetName: 'y', target };
  return { train, test: null, operators: DEFAULT_OPERATORS, constants: 'none', maxSize: 85, ...grammar };
}

/** The values of every formula, by its count of operations. None is left out for being like another. */
function everyFormula(leaves, maxOperations) {
  const levels = [leaves];
  while (levels.length <= maxOperations) {
    const level = ['sin', 'cos', 'exp', 'log', 'sqrt'].flatMap((name) =>
      levels.at(-1).map((f) => f.map(Math[name])),
    );
    for (const [share, lefts] of levels.entries())
      for (const f of lefts)
        for (const g of levels.at(-1 - share))
          for (const step of Object.values(STEPS)) level.push(f.map((value, row) => step(value, g[row])));
    levels.push(level.filter((f) => f.every(Number.isFinite)));
  }
  return levels;
}

const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;
const dot = (f, g) => sum(f.map((value, row) => value * g[row]));
const centred = (f) => f.map((value) => value - mean(f));
const rmse = (f, y) => Math.sqrt(mean(f.map((value, row) => (value - y[row]) ** 2)));
const weighted = (f, y) =>
  rmse(
    f.map((value) => (value * dot(f, y)) / dot(f, f)),
    y,
  );

function expectFront({ provenFront, provenUpTo }, errorsByLength) {
  expect(provenUpTo).toBe(errorsByLength.length - 1);
  for (const length of errorsByLength.keys()) {
    const least = Math.min(
      ...errorsByLength
        .slice(0, length + 1)
        .flat()
        .filter(Number.isFinite),
    );
    expect(provenFront.findLast(({ operations }) => operations <= length).error / least).toBeCloseTo(1, 9);
  }
}

const LAWS = [(x) => Math.atan(x) * 3, (x) => 40 - x ** 1.3, (x) => Math.cos(1.7 * x)];

it.each(LAWS)('gives the least error of all formulas at each length (%#)', (law) => {
  const y = X.map(law);
  const errors = everyFormula([X, X.map(() => -2)], 3).map((level) => level.map((f) => rmse(f, y)));
  const truth = proveFormulas(setupOf(law, { constants: [-2] }), { maxOperations: 3 });
  expectFront(truth, errors);
  expect(truth).toMatchObject({ optimum: null, goal: { error: null, length: null } });
  expect(truth.provenAmong).toBeUndefined();
});

it.each(LAWS)('fits a * f + b, and counts the operations that it prints (%#)', (law) => {
  const y = X.map(law);
  const levels = everyFormula([X], 4);
  const errors = levels.map((level, length) => [
    rmse(
      X.map(() => mean(y)),
      y,
    ),
    ...level.map((f) => rmse(f, y)),
    ...(levels[length - 1] ?? []).flatMap((f) => [weighted(f, y), rmse(centred(f), centred(y))]),
    ...(levels[length - 2] ?? []).map((f) => weighted(centred(f), centred(y))),
  ]);
  expectFront(proveFormulas(setupOf(law, { constants: 'fit' }), { maxOperations: 4 }), errors);
});

it.each([1e-12, 1, 1e12])(
  'finds a law in units of %d, but calls it optimal only without fitted numbers',
  (unit) => {
    const setup = setupOf(
      (x) => 3 * x ** 1.5 + 2 * unit ** 1.5,
      { constants: 'fit' },
      X.map((x) => x * unit),
    );
    const truth = proveFormulas(setup, undefined);
    expect(truth).toMatchObject({ optimum: null, goal: { length: null }, provenUpTo: 4 });
    expect(truth.provenAmong).toBe('formulas a * f + b in which f holds no number');
    expect(truth.provenFront.at(-1).error).toBeLessThan(truth.goal.error);
  },
);

it('calls an exact formula of one operation optimal even with fitted numbers', () => {
  const truth = proveFormulas(setupOf((x) => 0.7 * x, { constants: 'fit' }));
  expect(truth).toMatchObject({ optimum: { rpn: '0.7 x *' }, goal: { length: 1 } });
  expect(truth.provenAmong).toBeUndefined();
});

it('proves the six operations of nguyen-2 shortest', async () => {
  const { settings, instances } = await regressionKind.expand({ type: 'regression', data: 'nguyen-2' }, {});
  const { goal, optimum } = regressionKind.groundTruth(settings, instances[0], new Map());
  expect(goal.length).toBe(6);
  expect(optimum.error).toBeLessThan(goal.error);
});

it('writes no number that the operators or the size do not allow', () => {
  const { provenFront } = proveFormulas(
    setupOf((x) => 5 * x + 9, { constants: 'fit', operators: ['*', 'log'], maxSize: 4 }),
  );
  expect(provenFront.filter(({ rpn, size }) => rpn.includes('+') || size > 4)).toEqual([]);
  expect(provenFront.at(-1).rpn).toMatch(/^[\d.]+ x( log)? \*$|^[\d.]+$/);
});

it('proves nothing of a huge table by default, and refuses to when asked', () => {
  const column = new Float64Array(1e6).map((_, row) => row);
  const variables = Array.from({ length: 20 }, (_, index) => `x${index}`);
  const setup = {
    ...setupOf(Math.sin),
    train: { variables, inputs: variables.map(() => column), target: column },
  };
  expect(proveFormulas(setup, undefined).provenFront).toBeUndefined();
  expect(() => checkExact(setup, { maxOperations: 2 })).toThrow(/can prove is 1\./);
});

it('refuses a length beyond reach while the config is read', async () => {
  const config = { type: 'regression', data: 'nguyen-4', exact: { maxOperations: 12 } };
  await expect(regressionKind.expand(config, {})).rejects.toThrow(/for nguyen-4: .* can prove is 7\./);
});
