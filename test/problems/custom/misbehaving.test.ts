import { describe, expect, test } from 'vitest';
import { evolve } from '../../../src/library/evolve.js';
import { scratchFolder } from '../../support/cli.js';
import { writeIn } from '../../support/experiment.js';
import { warmCli } from '../../support/warm-cli.js';

const command = warmCli();

const add = (a, b) => a + b;
const failing = (_) => {
  throw new RangeError('too long');
};

describe.each([
  [
    'cases',
    { primitives: { add, bad: failing }, cases: [1, 2].map((x) => ({ inputs: [x], output: 3 * x })) },
  ],
  ['a score', { primitives: { add, bad: failing }, score: (program) => Math.abs(program(1) - 3) }],
  [
    'a list',
    {
      primitives: { add, bad: failing },
      score: (program) => [1, 2].map((x) => Math.abs(program(x) - 3 * x)),
    },
  ],
  [
    'a function that the program returns',
    {
      primitives: { add: (f, g) => () => f() + g(), bad: (_) => failing },
      score: (program) => Math.abs(program(() => 1)() - 3),
    },
  ],
  [
    'a method of a frozen object',
    {
      primitives: {
        add: (a, b) => Object.freeze({ go: () => a.go() + b.go() }),
        bad: (_) => ({ go: failing }),
      },
      score: (program) => Math.abs(program({ go: () => 1 }).go() - 3),
    },
  ],
  [
    'a generator',
    {
      primitives: {
        add: (f, g) =>
          function* () {
            yield* f();
            yield* g();
          },
        bad: (_) =>
          function* () {
            yield failing(0);
          },
      },
      score: (program) => Math.abs([...program(() => [1])()].length - 3),
    },
  ],
])('a primitive that throws, under %s', (_, keys) => {
  const problem = { variables: ['x'], ...keys };

  test('ranks last, and the run finds the answer', () => {
    const { best, thrown } = evolve(problem, { exact: false, evaluations: 1000, stop: 'budget' }).result();
    expect(best).toMatchObject({ error: 0, operations: 2 });
    expect(thrown.programs).toBeGreaterThan(0);
  });

  test('is counted, with the first error', () => {
    const start = ['x', 'x bad', 'x x add', 'x x bad add'];
    const options = { exact: false, start, evaluations: 4, stop: 'budget' } as const;
    expect(evolve(problem, options).result().thrown).toEqual({
      programs: 2,
      first: expect.stringMatching(/primitive.* threw in bad\(x\): too long$/),
    });
    expect(evolve(problem, { ...options, evaluations: 1 }).result()).not.toHaveProperty('thrown');
  });

  test('fails a run in which every program does', () => {
    const options = { exact: false, start: ['x bad'], evaluations: 1, selection: 'tournament' } as const;
    expect(() => evolve(problem, options).result()).toThrow(/every program threw.*too long/);
  });
});

test.each([(program) => program([1]).map(failing), (program) => program({ go: () => 1 }).go().missing.field])(
  "a score's own fault fails the run, whatever the program returns: %s",
  (score) => {
    const problem = { variables: ['x'], primitives: { same: (a) => a }, score };
    expect(() => evolve(problem).result()).toThrow('score threw');
  },
);

test('a score may catch what a program throws, and a test that does not has no error', () => {
  const score = (program) => {
    try {
      return program(1);
    } catch {
      return 0;
    }
  };
  const problem = { variables: ['x'], primitives: { bad: failing }, score, test: (program) => program(1) };
  const run = evolve(problem).result();
  expect(run.best).toMatchObject({ error: 0, testError: null });
  expect(run.thrown).toBeUndefined();
});

describe('a module that disagrees with itself', () => {
  let calls = 0;
  const cases = [{ inputs: [1], output: 3 }];

  test.each([
    ['its score', { score: (program) => program(1) + Math.random() }],
    ['its list', { score: (program) => [program(1), Math.random()] }],
    ['a count of calls', { score: () => ++calls }],
    ['a primitive', { primitives: { add, noise: () => Math.random() }, cases }],
    ['the few programs that it takes', { score: ({ size }) => (size > 3 ? Infinity : Math.random()) }],
  ])('in %s is refused', (_, keys) => {
    expect(() => evolve({ variables: ['x'], primitives: { add }, ...keys })).toThrow(
      'one program two scores',
    );
  });

  test.each([1, 2])('on a later instance, with noise cut off at 0, gives no result (seed %d)', (seed) => {
    const score = (program, { noise }) => (program.size > 3 ? 9 + noise * Math.random() : 0);
    const instances = [
      { name: 'clean', noise: 0 },
      { name: 'noisy', noise: 1 },
    ];
    const problem = { variables: ['x'], primitives: { add }, instances, score };
    const runOn = (instance) => evolve(problem, { instance, seed, start: ['x x add x add', 'x'] }).result();
    expect(runOn('clean').best.error).toBe(0);
    expect(() => runOn('noisy')).toThrow('one program two scores');
  });
});

test('a score is called 6 more times than the budget, or 13 for a list, and twice for the result', () => {
  const callsOf = (errors) => {
    let calls = 0;
    const score = () => ++calls && errors;
    evolve({ variables: ['x'], primitives: { add }, score }, { evaluations: 100 }).result();
    return calls;
  };
  expect([callsOf(1), callsOf([1, 2])]).toEqual([6 + 100 + 2, 13 + 100 + 2]);
});

test('a list that now and then has another length runs under the default preset', () => {
  const score = (program) => (program.rpn === 'x x add x add' ? [0] : [1, 2]);
  const problem = { variables: ['x'], primitives: { add, sub: (a, b) => a - b }, score };
  expect(evolve(problem, { start: ['x', 'x x add x add'] }).result().best.error).toBe(0);
});

describe.each([undefined, false])('under exact: %s, a primitive that changes the cases', (exact) => {
  test.each([
    ['by sorting', () => [3, 1, 2], (list) => list.sort()],
    ['by reversing', () => [3, 1, 2], (list) => list.reverse()],
    ['deep in a map', () => new Map([[1, { seen: new Set() }]]), (map) => map.get(1).seen.add(1n) && map],
  ])('%s is refused, on any instance', (_, input, change) => {
    for (const instance of ['first', 'second']) {
      const instances = ['first', 'second'].map((name) => ({
        name,
        cases: [{ inputs: [name === instance ? input() : null], output: [] }],
      }));
      const problem = { variables: ['x'], primitives: { change }, instances, maxSize: 2 };
      expect(() =>
        evolve(problem, { exact, instance, start: ['x change'], evaluations: 1 }).result(),
      ).toThrow('a primitive has changed its cases');
    }
  });
});

describe('values whose state is out of sight', () => {
  class Bag {
    kind = 'bag';
    #size;
    constructor(size) {
      this.#size = size;
    }
    get size() {
      return this.#size;
    }
  }
  const problemOf = (cases) => ({ variables: ['x'], primitives: { size: (bag) => bag.size }, cases });

  test.each([
    ['private fields', new Bag(1)],
    ['inherited ones, inside a list', [{ bag: new (class extends Bag {})(1) }]],
    ['a subclass of Set', new (class extends Set {})([1])],
    ['a symbol for a key', { [Symbol('size')]: 1 }],
  ])('are refused as outputs: %s', (_, output) => {
    expect(() => evolve(problemOf([{ inputs: [1], output }]))).toThrow(
      /cases.0 .* cannot be compared.* Give lists/,
    );
  });

  test('are told apart as inputs', () => {
    const cases = [1, 2].map((size) => ({ inputs: [new Bag(size)], output: size }));
    expect(evolve(problemOf(cases)).result().optimum).toMatchObject({ rpn: 'x size', error: 0 });
  });
});

test.each([
  ['Math.random()', 2, 'mine.mjs gave one program two scores'],
  ['process.exit(3)', 1, 'Run tree/default/0 failed'],
])('run with the score %s ends with status %d', async (score, expected, message) => {
  const cwd = scratchFolder();
  writeIn(
    cwd,
    'mine.mjs',
    `export default { variables: ['x'], primitives: { add: (a, b) => a + b }, score: () => ${score} };`,
  );
  writeIn(cwd, 'config.json', {
    problem: { module: './mine.mjs' },
    repeats: 1,
    algorithms: [{ name: 'tree' }],
  });
  const { status, stderr } = await command('run config.json --workers 1 --no-report', { cwd });
  expect([status, stderr]).toEqual([expected, expect.stringContaining(message)]);
});
