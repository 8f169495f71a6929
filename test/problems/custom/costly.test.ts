import { expect, test } from 'vitest';
import fold from '../../../experiments/examples/fold.js';
import { Random } from '../../../src/engine/random.js';
import { singleRunSchema, startSingleRun } from '../../../src/experiment/single-run.js';
import { compile } from '../../../src/library/compile.js';
import { evolve } from '../../../src/library/evolve.js';
import { prepare } from '../../../src/library/problems.js';
import { directChannel } from '../../../src/problems/custom/calls.js';
import { customTask } from '../../../src/problems/custom/kind.js';

const POINTS = [-2, -1, 0, 1, 2, 3];
const LANGUAGE = {
  variables: ['x'],
  primitives: {
    '+': (a, b) => a + b,
    '/': (a, b) => {
      if (b === 7) throw new Error('unlucky');
      return a / b;
    },
  },
  constant: (fraction) => 5 + Math.floor(3 * fraction),
  maxSize: 11,
};
const errorsOf = (program, _instance?, sample?) =>
  POINTS.map((x, position) =>
    sample?.includes(position) === false ? 0 : Math.abs(program(x) - x ** 4 - 0.1),
  );
const score = (program, instance, sample) => errorsOf(program, instance, sample);
const untimed = ({ timing: _, ...run }) => run;
const SMALL = { evaluations: 130, population: 20, elites: 2 };

function* oneByOne(context) {
  for (const tried = context.createPopulation(); ; tried.clear()) {
    context.fillWithRandom(tried, 5);
    context.addMutant(tried, tried, 0);
    yield tried;
  }
}

/** A run whose replies come in a random order. It notes the most calls that were under way. */
function shuffledRun(definition, { search, ...options }) {
  const [direct, random] = [directChannel(definition), new Random('replies')];
  const replies = [];
  let most = 0;
  const channel = {
    send(question) {
      direct.send(question);
      most = Math.max(most, replies.push(direct.receive()));
    },
    receive: () => replies.splice(random.below(replies.length), 1)[0],
  };
  const task = customTask({ definition, instance: { name: 'default' }, module: 'definition', channel });
  const parsed = { ...singleRunSchema.parse(options), ...(search && { search }) };
  const run = startSingleRun({ ...prepare(definition, {}, 'evolve'), task }, parsed).finish();
  return { run, most };
}

test.each([
  {},
  { representation: 'rpn', selection: 'tournament' },
  { selection: 'lexicase', downsample: 0.5 },
  { islands: { count: 2, every: 1 } },
  { search: 'random' },
  { search: 'nsga2' },
  { search: 'mu-plus-lambda' },
  { search: 'anneal' },
  { search: oneByOne },
])('%j makes the same run however its scores come', (changes) => {
  const options = { search: undefined, ...SMALL, ...changes };
  const plain = evolve({ ...LANGUAGE, score }, options).result();
  expect(plain.thrown.programs).toBeGreaterThan(0);
  const scoreAll = (programs, instance, sample) => programs.map((each) => score(each, instance, sample));
  for (const keys of [
    { score, concurrency: 4 },
    { score, concurrency: 4, cache: true },
    { scoreAll, cache: true },
  ]) {
    const { run, most } = shuffledRun({ ...LANGUAGE, ...keys }, options);
    expect(untimed(run)).toEqual(untimed(plain));
    if (keys.concurrency && changes.search !== 'anneal') expect(most).toBe(4);
  }
});

test('with cache no program is scored twice, though many genes give one constant', () => {
  const scored = [];
  const noting = (program) => scored.push(program.rpn) && errorsOf(program);
  const run = evolve({ ...LANGUAGE, score: noting, cache: true }, SMALL).result();
  expect(new Set(scored).size).toBe(scored.length);
  expect(run.evaluations).toBe(130);
  expect(run.timing.calls).toBeLessThan(130);
});

test('scoreAll gets a generation at once, and nothing past the budget', () => {
  const sizes = [];
  const scoreAll = (programs) => sizes.push(programs.length) && programs.map(({ size }) => size);
  const evolution = evolve({ ...LANGUAGE, scoreAll }, { ...SMALL, evaluations: 45 });
  sizes.length = 0;
  expect(evolution.result().timing.calls).toBe(4);
  // The last is the check of the best program and the first.
  expect(sizes).toEqual([20, 18, 7, 2]);
});

test('programs that throw in scoreAll have no other scored more than twice', () => {
  const counts = new Map();
  const counting = (program) =>
    counts.set(program.rpn, (counts.get(program.rpn) ?? 0) + 1) && errorsOf(program);
  const run = evolve(
    { ...LANGUAGE, scoreAll: (programs) => programs.map(counting), cache: true },
    SMALL,
  ).result();
  expect(run.thrown.programs).toBeGreaterThan(5);
  expect(Math.max(...counts.values())).toBe(2);
});

test.each([
  [{ score: async () => 1 }, /cannot wait.*runExperiment/],
  [{ score: () => Promise.reject(new Error('never seen')) }, /cannot wait.*runExperiment/],
  [{ scoreAll: () => [1] }, /scoreAll returned a list of 1 for 3 programs. The programs were/],
  [{ scoreAll: (programs) => programs.map(() => -1) }, /scoreAll returned -1, but an error is 0 or more/],
  [{ score, scoreAll: () => [] }, /give score or scoreAll, not both/],
  [{ score, concurrency: 0 }, /concurrency must be a whole number/],
  [{ score, cache: 'yes' }, /cache must be true or false/],
  [{ score, test: score, testCases: [] }, /give test or testCases, not both/],
  [{ score, testCases: [{ inputs: [], output: 1 }] }, /testCases.0 has 0 inputs/],
])('faulty module %# is named with its fault', (keys, message) => {
  expect(() => evolve({ ...LANGUAGE, ...keys }, SMALL).result()).toThrow(message);
});

test("testCases give the test error, an instance's own first, and steer nothing", () => {
  const cases = [{ inputs: [1], output: 2 }];
  const instances = [{ name: 'shared' }, { name: 'own', testCases: [{ inputs: [4], output: 1 }] }];
  const problem = { variables: ['x'], primitives: { '+': (a, b) => a + b }, cases, instances };
  const testCases = [2, 3].map((x) => ({ inputs: [x], output: x * x }));
  const bestOn = (instance) => evolve({ ...problem, testCases }, { instance }).result().best;
  expect(bestOn('shared')).toMatchObject({ expression: 'x + x', error: 0, testError: 3 });
  expect(bestOn('own').testError).toBe(7);
});

test("beside a score, an instance's testCases of another shape are the score's own data", () => {
  const bestWith = (testCases) =>
    evolve({ ...LANGUAGE, score, instances: [{ name: 'a', testCases }] }, SMALL).result().best;
  expect(bestWith([{ inputs: [1], output: 2 }])).toHaveProperty('testError');
  for (const own of [[[1, 2]], [{ inputs: [1], expected: 2 }], 12])
    expect(bestWith(own)).not.toHaveProperty('testError');
});

test('the fold example is proven, and its optimum sums the squares of any list', () => {
  const { optimum, best } = evolve(fold, { evaluations: 5000 }).result();
  expect(optimum).toMatchObject({ error: 0, operations: 3, testError: 0 });
  expect(compile(best.rpn, fold)([10, -20, 30])).toBe(1400);
});
