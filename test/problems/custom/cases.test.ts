import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Random } from '../../../src/engine/random.js';
import { readProgram } from '../../../src/engine/representations/postfix.js';
import { SCORE_SLOTS, Score } from '../../../src/engine/task.js';
import { compile } from '../../../src/library/compile.js';
import { evolve } from '../../../src/library/evolve.js';
import { customTask } from '../../../src/problems/custom/kind.js';
import { probe } from '../../../src/problems/custom/preset.js';

const LANGUAGE = {
  variables: ['x', 'y'],
  primitives: {
    '+': (a, b) => a + b,
    '*': (a, b) => a * b,
    '/': (a, b) => a / b,
    neg: (a) => -a,
    one: () => 1,
  },
  constant: (f) => Math.floor(8 * f),
};
const casesFor = (count) =>
  Array.from({ length: count }, (_, row) => ({
    inputs: [row - 3, (row % 7) + 0.5],
    output: (row - 3) ** 2 + 1,
  }));
const errorsOn = (cases) => (program) =>
  cases.map(({ inputs, output }) => Math.abs(program(...inputs) - output));
const withoutTiming = ({ timing: _, ...run }) => run;

function scorerOf(problem, first = ['x']) {
  const task = customTask({ definition: problem, instance: { name: 'one' }, module: 'mine.js' });
  const count =
    task.cases ??
    task.findCases(
      first.map((rpn) => readProgram(rpn, task)),
      false,
    );
  const scorer = task.createScorer({ byCase: true } as never, new Random('unused'));
  const errorOf = (rpn) => {
    const score = new Float64Array(SCORE_SLOTS);
    scorer.score(readProgram(rpn, task), score);
    return score[Score.error];
  };
  return { count, scorer, errorOf };
}

describe.each([
  ['cases', (cases) => ({ ...LANGUAGE, cases })],
  [
    'a score that returns a list',
    (cases) => ({ ...LANGUAGE, score: (program, _, _sample) => errorsOn(cases)(program) }),
  ],
  [
    'a score that fills a typed array at the sample',
    (cases) => ({
      ...LANGUAGE,
      score(program, _, sample) {
        const errors = new Float64Array(cases.length);
        for (const row of sample ?? cases.keys()) errors[row] = errorsOn([cases[row]])(program)[0];
        return errors;
      },
    }),
  ],
])('%s', (_, problemOf) => {
  test('gives each error and their sum, on all cases or on a sample', () => {
    const cases = casesFor(600);
    const { count, scorer, errorOf } = scorerOf(problemOf(cases));
    const formulas = {
      x: (x) => x,
      '3': () => 3,
      'x y neg * one 2 y + / +': (x, y) => x * -y + 1 / (2 + y),
      'x x /': (x) => x / x,
    };
    const sample = fc.option(fc.uniqueArray(fc.nat(599), { minLength: 1, maxLength: 400, size: 'max' }));
    const property = fc.property(fc.constantFrom(...Object.keys(formulas)), sample, (rpn, drawn) => {
      scorer.sampleCases(drawn && Int32Array.from(drawn));
      const expected = errorsOn(drawn?.map((row) => cases[row]) ?? cases)(formulas[rpn]);
      const ranked = (error) => (Number.isNaN(error) ? Infinity : error);
      expect(ranked(errorOf(rpn))).toBe(ranked(expected.reduce((sum, error) => sum + error)));
      expect([...scorer.caseErrors].slice(0, expected.length)).toEqual(expected.map(ranked));
    });
    fc.assert(property, { seed: 1, numRuns: 25 });
    expect(count).toBe(600);
  });

  test.each(['lexicase', 'epsilon-lexicase'] as const)('is solved with %s and down-sampling', (selection) => {
    const problem = problemOf(casesFor(20));
    const { best } = evolve(problem, {
      exact: false,
      selection,
      downsample: 0.25,
      evaluations: 5000,
    }).result();
    expect(best.error).toBeLessThan(1e-9);
    expect(compile(best.rpn, problem)(100, 2.5)).toBeCloseTo(10_001);
  });
});

test('other values than numbers are right or wrong, by what they hold', () => {
  const outputs = [[1, 1], [1, 2], { a: 1 }, 'text', true, null, new Set([[1]]), /b/];
  const { errorOf, scorer } = scorerOf({
    variables: ['x'],
    primitives: { twice: (a) => [a, a], copy: (a) => structuredClone(a) },
    cases: [1, 3, { a: 1 }, 'text', 1.5, null, new Set([[1]]), /a/].map((input, row) => ({
      inputs: [input],
      output: outputs[row],
    })),
  });
  expect(errorOf('x twice')).toBe(7);
  expect(errorOf('x copy')).toBe(4);
  expect([...scorer.caseErrors]).toEqual([1, 1, 0, 0, 1, 0, 0, 1]);
});

test("an instance's cases take the place of the module's, and a run keeps its front", () => {
  const instances = [{ name: 'shared' }, { name: 'own', cases: [{ inputs: [2, 5], output: 10 }] }];
  const problem = { ...LANGUAGE, constant: undefined, cases: casesFor(9), instances };
  expect(compile(evolve(problem, { instance: 'own', exact: false }).result().best.rpn, problem)(2, 5)).toBe(
    10,
  );
  const { best, front } = evolve(problem, { exact: false }).result();
  expect(compile(best.rpn, problem)(7, 1)).toBe(50);
  expect(front.at(-1)).toEqual(best);
  expect(front[0].operations).toBe(0);
});

test.each([
  { selection: 'tournament' },
  { selection: 'lexicase' },
  { selection: 'lexicase', downsample: 0.5 },
  { selection: 'lexicase', creation: 'half-and-half' },
  { selection: 'lexicase', start: ['x', 'x y + x +'] },
  { selection: () => () => () => 0 },
])('but for the checks of the module, score is called once for each evaluation under %o', (options) => {
  let calls = 0;
  const score = (program) => {
    calls++;
    return program.size % 5 === 0 ? [1, 1 + program.size] : Infinity;
  };
  probe({ ...LANGUAGE, score }, 'mine.js');
  const probing = calls;
  calls = 0;
  evolve({ ...LANGUAGE, score }, { ...options, evaluations: 300 } as never).result();
  expect(calls).toBe(probing + 300 + 2);
});

test('lexicase is refused before the run where score returns one number', () => {
  expect(() => evolve({ ...LANGUAGE, score: () => 1 }, { selection: 'lexicase' })).toThrow('has no cases');
});

test('a list that changes its length is shared out, as Infinity alone is, but is a fault under a sample', () => {
  const { errorOf, scorer } = scorerOf(
    {
      ...LANGUAGE,
      score: ({ size }, _instance, _sample) => (size === 1 ? Infinity : Array(size > 4 ? 2 : 3).fill(3)),
    },
    ['x', 'x neg'],
  );
  expect(errorOf('x')).toBe(Infinity);
  expect([...scorer.caseErrors]).toEqual([Infinity, Infinity, Infinity]);
  expect([errorOf('x y + x +'), ...scorer.caseErrors]).toEqual([6, 2, 2, 2]);
  scorer.sampleCases(Int32Array.of(0));
  expect(() => errorOf('x y + x +')).toThrow(
    'a list of 2 errors, but 3 errors before. Return their sum, or leave out downsample. The program was (x + y) + x',
  );
});

test.each([
  ['whole cases', { cases: [1, 2].map((x) => ({ inputs: [x, x], output: 7 })) }, 'lexicase'],
  ['fractions', { cases: casesFor(5) }, 'epsilon-lexicase'],
  ['a list', { score: ({ size }) => (size > 9 ? Infinity : [size, 1]) }, 'lexicase'],
  ['a list of fractions', { score: errorsOn(casesFor(5)) }, 'epsilon-lexicase'],
  ['one number', { score: ({ size }) => size }, 'tournament'],
  ['lists of any length', { score: ({ size }) => Array(size).fill(1) }, 'tournament'],
])('the best preset suits a module with %s', (_, keys, selection) => {
  const problem = { ...LANGUAGE, primitives: { '+': (a, b) => a + b }, ...keys };
  const runWith = (given) =>
    withoutTiming(
      evolve(problem, { exact: false, stop: 'budget', population: 10, generations: 9, ...given }).result(),
    );
  expect(probe(problem, 'mine.js').selection).toBe(selection);
  expect(runWith({})).toEqual(runWith({ selection }));
});

test('the best preset keeps no errors by case where an instance has too many', () => {
  const instances = [{ name: 'few' }, { name: 'many', cases: casesFor(10_001) }];
  expect(probe({ ...LANGUAGE, cases: casesFor(5), instances }, 'mine.js').selection).toBe('tournament');
});

describe('a selection that was guessed never has a module refused', () => {
  const language = { variables: ['x'], primitives: { '+': (a, b) => a + b } };
  const errors = (program) => [1, 2].map((x) => Math.abs(program(x) - 3 * x));

  test('where one instance gives a list and another one number', () => {
    const instances = [{ name: 'list' }, { name: 'number' }];
    const score = (program, { name }) => (name === 'list' ? errors(program) : errors(program)[0]);
    expect(evolve({ ...language, instances, score }, { instance: 'number' }).result().best.error).toBe(0);
  });

  test.each([{ population: 5000 }, { islands: { count: 50 } }])(
    'where its errors do not fit in %o',
    (size) => {
      const problem = { ...language, score: () => new Float64Array(6000).fill(1) };
      const options = { ...size, evaluations: 3 };
      expect(evolve(problem, options).result().best.error).toBe(6000);
      expect(() => evolve(problem, { ...options, selection: 'lexicase' })).toThrow('passes the limit');
    },
  );

  test("where all of a run's first programs are turned down", () => {
    const score = (program) => (program.size === 1 ? Infinity : errors(program));
    expect(evolve({ ...language, score }, { population: 2, start: ['x', 'x'] }).result().best.error).toBe(0);
  });
});

test('a lone number among lists is shared out among the cases', () => {
  const { errorOf, scorer } = scorerOf({ ...LANGUAGE, score: ({ size }) => (size === 1 ? 6 : [1, 1, 1]) }, [
    'x',
    'x neg',
  ]);
  expect([errorOf('x'), ...scorer.caseErrors]).toEqual([6, 2, 2, 2]);
});

test('test gives testError, and changes nothing else', () => {
  const problem = { ...LANGUAGE, score: errorsOn(casesFor(3)) };
  const tested = evolve(
    { ...problem, test: (program) => [Math.abs(program(9, 1)), 0.5] },
    { evaluations: 400 },
  ).result();
  const { testError, ...best } = tested.best;
  expect(testError).toBe(Math.abs(compile(best.rpn, problem)(9, 1)) + 0.5);
  expect(withoutTiming({ ...tested, best })).toEqual(
    withoutTiming(evolve(problem, { evaluations: 400 }).result()),
  );
  expect(
    evolve({ ...problem, test: () => Number.NaN }, { evaluations: 9 }).result().best.testError,
  ).toBeNull();
  expect(() => evolve({ ...problem, test: () => -1 }).result()).toThrow('test returned -1');
});

test('a program tells its size and text, and still does after others are scored', () => {
  const kept = [];
  const { errorOf } = scorerOf({ ...LANGUAGE, score: (program) => kept.push(program) }, []);
  errorOf('x 3 + neg y *');
  errorOf('x');
  const { size, operations, depth, expression, rpn } = kept.at(-2);
  expect([size, operations, depth, expression, rpn]).toEqual([6, 3, 3, 'neg(x + 3) * y', 'x 3 + neg y *']);
  expect([`${kept.at(-2)}`, kept.at(-2).call(null, 1, 2)]).toEqual([expression, -8]);
});

test('programs that are judged by their text alone are not all taken for duplicates', () => {
  const [first] = evolve({ ...LANGUAGE, score: ({ rpn }) => rpn.length });
  expect(first.diversity).toBeGreaterThan(0.5);
});

test.each(['cases', 'score'])(
  'under %s, large whole numbers that differ by 1 are different behaviours',
  (key) => {
    const ways = { cases: [{ inputs: [2 ** 30], output: 0 }], score: (program) => program(2 ** 30) };
    const problem = { variables: ['x'], primitives: { next: (a) => a + 1 }, maxSize: 20, [key]: ways[key] };
    const options = { search: 'random', evaluations: 400, stop: 'budget', countRevisits: true } as const;
    expect(evolve(problem, options).result().distinct).toMatchObject({ programs: 20, behaviours: 20 });
  },
);

test('an input may hold itself, as a graph does, and such an output is refused', () => {
  const node = { size: 3, next: null };
  node.next = node;
  const problemOf = (output) => ({
    variables: ['x'],
    primitives: { size: (a) => a?.size },
    cases: [{ inputs: [node], output }],
  });
  expect(evolve(problemOf(3)).result().optimum).toMatchObject({ rpn: 'x size', error: 0 });
  expect(() => evolve(problemOf(node))).toThrow(/cases.0 .* holds itself/);
});

test('a primitive may call the program that it is in', () => {
  let self = (n: number) => n;
  const { errorOf } = scorerOf(
    {
      variables: ['n'],
      primitives: { '*': (a, b) => a * b, previous: (n) => (n > 1 ? self(n - 1) : 1) },
      score: (program) => {
        self = program;
        return program(5);
      },
    },
    [],
  );
  expect(errorOf('n n previous *')).toBe(120);
});

test('a definition that is changed between runs is read anew', () => {
  const problem = {
    variables: ['x'],
    primitives: { f: (a) => a + 1 },
    score: (run) => 1 / run(1),
    maxSize: 2,
  };
  expect(evolve(problem, { evaluations: 50 }).result().best.error).toBe(1 / 2);
  problem.primitives.f = (a) => a + 3;
  expect(evolve(problem, { evaluations: 50 }).result().best.error).toBe(1 / 4);
});
