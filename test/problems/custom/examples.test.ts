import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compile } from '../../../src/library/compile.js';
import { evolve } from '../../../src/library/evolve.js';

const example = async (name) => (await import(`../../../experiments/examples/${name}.js`)).default;
const [ant, classifier] = await Promise.all(['ant', 'classifier'].map(example));
const sum = (errors) => errors.reduce((total, error) => total + error);

test("Koza's published ant eats all 89 pellets, and one that only moves eats 3", () => {
  const looksRight = 'move right ifFoodAhead right left right prog2 prog2 prog2';
  const koza = `move left ${looksRight} move left ifFoodAhead move prog2 prog3 ifFoodAhead`;
  expect(ant.score(compile(koza, ant))).toEqual(Array(89).fill(0));
  expect(sum(ant.score(compile('move', ant)))).toBe(86);
});

/** The classifier, with a score that fails the run at any operand or result of the wrong type. */
function strictClassifier(seen = []) {
  const check = (type, value) => {
    if (value.type !== type) throw new Error(`${value.type} is no ${type}`);
    return value.value;
  };
  const mapValues = (record, change) =>
    Object.fromEntries(Object.entries<never>(record).map(([key, value]) => [key, change(value, key)]));
  const types = Object.values(classifier.variables);
  const cases = classifier.cases.slice(0, 4);
  return {
    ...classifier,
    cases: undefined,
    test: undefined,
    primitives: mapValues(classifier.primitives, ({ takes, returns, run }) => ({
      takes,
      returns,
      run: (...operands) => ({
        type: returns,
        value: run(...operands.map((each, at) => check(takes[at], each))),
      }),
    })),
    constants: mapValues(classifier.constants, (make, type) => (f) => ({ type, value: make(f) })),
    score(program) {
      seen.push(program);
      const run = (inputs) => program(...inputs.map((value, at) => ({ type: types[at], value })));
      return cases.map(({ inputs, output }) => 1 + Number(check('boolean', run(inputs)) !== output));
    },
  };
}

const blindCrossover =
  ({ random, subtreeStart }) =>
  (mother, father, child) => {
    const [cut, gift] = [random.below(mother.length), random.below(father.length)];
    child.splice(mother, subtreeStart(mother, cut), cut + 1, father, subtreeStart(father, gift), gift + 1);
  };
const blindMutation =
  ({ randomTerminal, random, subtreeStart }) =>
  (parent, child) => {
    const root = random.below(parent.length);
    child.splice(
      parent,
      subtreeStart(parent, root),
      root + 1,
      { genes: [randomTerminal()], length: 1 },
      0,
      1,
    );
  };

test.each(
  ['tree', 'rpn'].flatMap((representation) =>
    [
      {},
      { preset: 'standard', population: 50, creation: 'half-and-half' },
      { crossover: blindCrossover, mutation: blindMutation, crossoverRate: 0.9 },
      { search: 'anneal' },
      { search: 'nsga2' },
      { islands: { count: 2, every: 1, migrants: 2 } },
    ].map((options) => ({ representation, ...options })),
  ),
)('score gets only well-typed programs within maxDepth under %o', (options) => {
  const seen = [];
  const { evaluations } = evolve(strictClassifier(seen), {
    ...options,
    maxDepth: 3,
    evaluations: 600,
  } as never).result();
  // The checks of the module score 13 programs before the run and 2 after it, whatever its options.
  seen.splice(0, 13);
  seen.splice(-2);
  expect(seen).toHaveLength(evaluations);
  expect(Math.max(...seen.map(({ depth }) => depth))).toBe(3);
});

test("a user's operator can ask for types, and grow a subtree of one", () => {
  const regrow =
    ({ random, subtreeStart, typeOf, growSubtree }) =>
    (parent, child) => {
      const root = random.below(parent.length);
      child.append(parent, 0, subtreeStart(parent, root));
      growSubtree(child, 1, typeOf(parent.genes[root]));
      child.append(parent, root + 1, parent.length);
    };
  const seen = [];
  const options = {
    mutation: regrow,
    search: 'hill-climb',
    start: ['fragile not'],
    evaluations: 200,
  } as const;
  evolve(strictClassifier(seen), options as never).result();
  expect(new Set(seen.map(({ rpn }) => rpn)).size).toBeGreaterThan(60);
});

test.each(['tree', 'rpn'] as const)(
  '%s takes a well-typed start program, and refuses another',
  (representation) => {
    const startingFrom = (rpn) =>
      evolve(classifier, { exact: false, representation, start: [rpn], evaluations: 1 });
    const rule = 'length width + 130:cm longer fragile weight 10 heavier and or';
    expect(startingFrom(rule).result().best).toMatchObject({ rpn: rule, error: 0, testError: 0 });
    expect(() => startingFrom('weight length longer')).toThrow('takes (cm, cm), but is given (kg, cm)');
  },
);

const blocks = [...readFileSync('docs/own-problem.md', 'utf8').matchAll(/```js\n(.*?)```/gs)].map(
  ([, code]) => code,
);
const blockWith = (text) => blocks.find((code) => code.includes(text));
const moduleWith = (text) => new Function(blockWith(text).replace('export default', 'return'))();

test('the classifier finds the rule', () => {
  const { best } = evolve(classifier, { exact: false }).result();
  expect(best.error).toBe(0);
  // Always answering no is wrong on 91 of the 200.
  expect(best.testError).toBeLessThan(10);
});

test("the guide's modules with cases and with a list of errors are solved", () => {
  const squares = moduleWith('output: -45');
  const { best, optimum } = evolve(squares).result();
  expect([best.operations, optimum.operations, compile(best.rpn, squares)(10, 3)]).toEqual([3, 3, 91]);
  const cubic = evolve(moduleWith('errorsAt'), { selection: 'lexicase' }).result();
  expect(cubic.best).toMatchObject({ error: 0, testError: 0 });
});

test("the guide's call of compile prints what it says", async () => {
  const code = blockWith('compile(').replace(/^import .*$/gm, '');
  const printed = [];
  const run = new Function('compile', 'evolve', 'problem', 'console', code);
  run(compile, evolve, await example('regression'), { log: (text) => printed.push(text) });
  expect(printed).toEqual([code.match(/; \/\/ (.*)/)[1]]);
});
