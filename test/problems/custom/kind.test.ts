import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../../src/errors.js';
import { prepareInstance, singleRunSchema, startSingleRun } from '../../../src/experiment/single-run.js';
import { defineProblem } from '../../../src/problems/custom/definition.js';
import { customKind } from '../../../src/problems/custom/kind.js';

const sums = { variables: ['x'], primitives: { '+': (a, b) => a + b }, score: (run) => Math.abs(run(1) - 5) };

function expand(exported) {
  const loadModule = async (module) => ({ module, digest: 'digest', exported, probe: async () => ({}) });
  return customKind.expand({ module: 'mine.js' }, { loadModule, resolvePath: String, seed: '1', warn() {} });
}

async function evolve(exported, options = {}) {
  const { settings, instances } = await expand(exported);
  const parsed = singleRunSchema.parse({ evaluations: 2000, ...options });
  const live = startSingleRun(
    prepareInstance({ settings, instance: instances[0] }, new Map([['digest', exported]])),
    parsed,
  );
  while (!live.finished) live.step();
  const run = live.result();
  return { ...run, presenter: customKind.presenter(settings) };
}

test('a program computes what its expression and its tree say, at every arity', async () => {
  const primitives = {
    two: () => 2,
    neg: (a) => -a,
    '-': (a, b) => a - b,
    mix: (a, b, c) => a + 3 * b - 7 * c,
  };
  const score = (run) => Math.abs(run(3, 11) - 1234.5);
  const problem = { variables: ['x', 'y'], primitives, constant: (f) => Math.floor(f * 10), score };
  const leaves = { x: 3, y: 11 };
  const valueOfTree = ({ label, children }) =>
    primitives[label]?.(...children.map(valueOfTree)) ?? leaves[label] ?? Number(label);
  const property = fc.asyncProperty(
    fc.nat(),
    fc.constantFrom('tree', 'rpn'),
    async (seed, representation) => {
      const { best, presenter } = await evolve(problem, { seed, representation, evaluations: 3 });
      const text = new Function('x', 'y', 'two', 'neg', 'mix', `return ${best.expression}`);
      expect(Math.abs(text(3, 11, 2, primitives.neg, primitives.mix) - 1234.5)).toBe(best.error);
      expect(Math.abs(valueOfTree(presenter.view(best).tree) - 1234.5)).toBe(best.error);
      expect(best.operations).toBe(best.rpn.match(/neg|-|mix/g)?.length ?? 0);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each(['tree', 'rpn'])('%s reaches a known optimum, and stops there', async (representation) => {
  const run = await evolve({ ...sums, optimum: { error: 0, operations: 4 } }, { representation });
  expect(run.best).toMatchObject({ error: 0, operations: 4 });
  expect(run.evaluationsToOptimal).toBe(run.evaluations);
});

test.each(['tree', 'rpn'])('%s keeps to maxSize', async (representation) => {
  const score = (run) => 1 / run(1);
  const { best } = await evolve({ ...sums, score, maxSize: 7 }, { representation });
  expect(best.rpn.split(' ')).toHaveLength(7);
});

test('constants are tuned far beyond what drawing them would give', async () => {
  const score = (run) => Math.abs(run(0) - Math.PI);
  const problem = { ...sums, constant: (f) => 10 * f, score, maxSize: 1 };
  const { best } = await evolve(problem, { search: 'hill-climb', mutation: 'point' });
  expect(best.error).toBeLessThan(1e-5);
  expect(Math.abs(Number(best.expression) - Math.PI)).toBe(best.error);
});

test('values need not be numbers', async () => {
  const problem = defineProblem<string>({
    primitives: { a: () => 'a', b: () => 'b', join: (left, right) => left + right },
    score: (run) => [...'abba'].filter((letter, at) => run()[at] !== letter).length,
    optimum: { error: 0, operations: 3 },
  });
  expect((await evolve(problem)).best.rpn.replace(/join| /g, '')).toBe('abba');
});

test.each(['gp', 'random', 'hill-climb', 'anneal'])('NaN never wins under %s', async (search) => {
  const score = (run) => (run(1) % 2 === 0 ? run(1) : Number.NaN);
  const { best } = await evolve({ ...sums, score, maxSize: 7 }, { search, creation: 'ramped' });
  expect(best.error % 2).toBe(0);
  expect((await evolve({ ...sums, score: () => Number.NaN }, { search })).best).toBeNull();
});

test('diversity tells programs apart by their outputs, not by their error', async () => {
  const diversityOf = async (score) => {
    const run = await evolve({ ...sums, score }, { creation: 'ramped', evaluations: 100 });
    const [, , , , , , diversity] = run.history.generations[0];
    return diversity;
  };
  const same = await diversityOf((run) => 1 + run(0));
  expect(await diversityOf((run) => 1 + 0 * run(1))).toBeGreaterThan(10 * same);
});

const failing = () => {
  throw new Error('no luck');
};
const many = Object.fromEntries(Array.from({ length: 255 }, (_, index) => [`f${index}`, (a) => a]));

test.each([
  [() => sums, 'the default export must be an object with primitives and score'],
  [null, 'the default export must be an object'],
  [{ ...sums, score: undefined }, 'score must be a function'],
  [{ ...sums, score: undefined, fitness: sums.score }, 'unknown key "fitness"'],
  [{ ...sums, primitives: [Math.sin] }, 'primitives must be an object of functions'],
  [{ ...sums, primitives: { ...sums.primitives, one: 1 } }, 'primitives.one must be a function'],
  [{ ...sums, primitives: { one: () => 1 } }, 'name each parameter'],
  [{ ...sums, primitives: { 'a b': Math.sin } }, 'no spaces'],
  [{ ...sums, primitives: { x: Math.sin } }, '"x" is given twice'],
  [{ ...sums, primitives: { wide: new Function(...'abcdefghi', '') } }, 'more than 8 operands'],
  [{ ...sums, primitives: many }, 'limit of 255'],
  [{ ...sums, variables: [] }, 'programs need leaves'],
  [{ ...sums, variables: 'x' }, 'variables must be a list'],
  [{ ...sums, instances: [] }, 'instances must be a list of 1 to'],
  [{ ...sums, instances: [{ name: 'a' }, { size: 2 }] }, 'instances.1.name must be text'],
  [{ ...sums, instances: [{ name: 'a' }, { name: 'a' }] }, 'two instances are named "a"'],
  [{ ...sums, optimum: 0 }, 'optimum must be an object such as { error: 0 }'],
  [{ ...sums, optimum: () => ({ error: -1 }) }, 'optimum.error must be a number from 0 up'],
  [{ ...sums, optimum: failing }, 'optimum threw for "default": no luck'],
  [{ ...sums, maxSize: 1e9 }, 'maxSize must be a whole number from 1 to 1000'],
])('misshapen module %# is bad input', async (exported, cause) => {
  const error = await expand(exported).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(/^The problem mine.js: /);
  expect(error.message).toContain(cause);
});

test.each([
  [{ score: failing }, /mine.js: score threw: no luck. The program was .*x/],
  [
    { variables: [], primitives: { f: (a) => a, g: failing }, score: (run) => run() },
    'every program threw. The primitive "g"',
  ],
  [{ score: (run) => (run(1) > 3 ? failing() : 1) }, 'score threw: no luck'],
  [
    { primitives: { f: (_) => () => 1 }, score: (run) => (run(1) === 1 ? 1 : failing()) },
    'score threw: no luck',
  ],
  [{ constant: failing }, 'constant threw: no luck'],
  [{ score: (run) => run() }, 'program(x)'],
  [{ score: () => {} }, 'returned nothing'],
  [{ score: () => '1' }, 'type string'],
  [{ score: () => -Infinity }, 'an error is 0 or more'],
  [{ score: async () => failing() }, 'runExperiment'],
])('faulty score %# ends the run with its cause', async (change, cause) => {
  await expect(evolve({ ...sums, ...change })).rejects.toThrow(cause);
});
