import { expect, test } from 'vitest';
import { InputError } from '../../../src/errors.js';
import { evolve } from '../../../src/library/evolve.js';
import { customKind } from '../../../src/problems/custom/kind.js';

const sums = { variables: ['x'], primitives: { '+': (a, b) => a + b }, score: (run) => Math.abs(run(1) - 5) };
const byCases = (...cases) => ({ ...sums, score: undefined, cases });
const less = { takes: ['number', 'number'], returns: 'boolean', run: (a, b) => a < b };
const typed = { variables: { x: 'number' }, returns: 'boolean', primitives: { less }, score: () => 0 };
const withPrimitive = (problem, primitive) => ({
  ...problem,
  primitives: { ...problem.primitives, f: primitive },
});
const source = (text) => new Function(`return ${text}`)();

async function expand(exported) {
  const warnings = [];
  const context = {
    loadModule: async (module) => ({ module, digest: 'digest', exported, probe: async () => ({}) }),
    seed: '1',
  };
  const expanded = await customKind.expand({ module: 'mine.js' }, {
    ...context,
    warn: (text) => warnings.push(text),
  } as never);
  return { ...expanded, warnings };
}

test.each([
  [withPrimitive(sums, (...terms) => terms[0]), '"f" has rest parameters, so its arity is unknown'],
  [withPrimitive(sums, (a = 0, b = 0) => a + b), '"f" has default parameters'],
  [withPrimitive(sums, source('function () { return arguments[0]; }')), '"f" reads arguments'],
  [withPrimitive(sums, { run: 1 }), 'primitives.f.run must be a function'],
  [withPrimitive(sums, { fn: Math.sin }), 'primitives.f has the unknown key "fn"'],
  [withPrimitive(sums, less), '"f" has types, so give the problem "returns"'],
  [withPrimitive(typed, Math.sin), '"f" needs types'],
  [
    withPrimitive(typed, { ...less, takes: ['number'] }),
    'takes 1 operand, but its function has 2 parameters',
  ],
  [
    withPrimitive(typed, { ...less, takes: ['number', 'Number'] }),
    'nothing makes the type "Number", which "f" takes',
  ],
  [
    withPrimitive(typed, { ...less, takes: ['list', 'number'], returns: 'list' }),
    'no program can make the type "list"',
  ],
  [{ ...typed, returns: 'text' }, 'nothing makes the type "text", which a program must return'],
  [{ ...typed, maxSize: 2 }, 'has 3 nodes, past maxSize 2'],
  [{ ...typed, variables: ['x'] }, 'variables need types'],
  [{ ...typed, variables: { x: Number } }, 'variables.x must be the name of a type'],
  [{ ...typed, variables: { x: 'number', 1: 'number' } }, 'reorders numbered keys'],
  [{ ...typed, constant: (f) => f }, 'constants need types'],
  [{ ...sums, cases: [{ inputs: [1], output: 1 }] }, 'give score or cases, not both'],
  [byCases(), 'cases must be a list of 1 to 1,000,000'],
  [byCases({ input: [1], output: 1 }), 'cases.0 must be an object such as'],
  [byCases({ inputs: [1, 2], output: 1 }), 'cases.0 has 2 inputs, but the problem has 1 variable'],
  [byCases({ inputs: [1], output: Number.NaN }), 'the output NaN'],
  [
    byCases({ inputs: [1], output: 2 }, { inputs: [2], output: 2 }, { inputs: [1], output: 3 }),
    'cases.0 and cases.2 have the same inputs [1] but different outputs, 2 and 3',
  ],
  [
    byCases({ inputs: [{ a: 1, b: 2 }], output: [1] }, { inputs: [{ b: 2, a: 1 }], output: [2] }),
    'the same inputs',
  ],
  [
    {
      ...sums,
      score: undefined,
      instances: [{ name: 'a', cases: [{ inputs: [1], output: 1 }] }, { name: 'b' }],
    },
    'instances.1.cases must be a list',
  ],
])('module %# is refused before the run', async (exported, cause) => {
  const error = await expand(exported).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(cause);
});

test.each([
  ['([first, ...others]) => first', 1],
  ['a => Math.max(...a)', 1],
  ['(a, b, ...rest) => Math.max(a, b, ...rest)', 2],
  ['(a /* , ...b */, c) => a', 2],
  ['(a, scale = Math.max(...[1])) => a', 1],
  ['() => "arguments"', 0],
  ['({ f(a, b) { return [...a]; } }).f', 2],
  ['Math.max', 2],
  ['((a, b) => a).bind(null, 1)', 1],
  ['{ arity: 3, run: (...terms) => terms.length }', 3],
])('%s has arity %i', async (text, arity) => {
  expect((await expand(withPrimitive(sums, source(text)))).settings.arities.f).toBe(arity);
});

test.each(['constructor', 'toString', '__proto__', 'constant'])('a primitive may be named %s', (name) => {
  const primitives = Object.fromEntries([[name, (a, b) => a + b]]);
  const { best } = evolve({ ...sums, primitives, score: (run) => Math.abs(run(1) - 2) }).result();
  expect(best.expression).toBe(`${name}(x, x)`);
});

test("cases that agree may repeat, and beside a score an instance's cases are the module's own data", async () => {
  await expect(
    expand(byCases({ inputs: [1], output: [2] }, { inputs: [1], output: [2] })),
  ).resolves.toBeDefined();
  await expect(expand({ ...sums, instances: [{ name: 'a', cases: 'mine' }] })).resolves.toBeDefined();
});

test('a primitive that no program can hold gets a warning', async () => {
  const { warnings } = await expand(withPrimitive(typed, { ...less, returns: 'bool' }));
  expect(warnings).toEqual([expect.stringContaining('no program can use the primitive "f" of type "bool"')]);
  expect((await expand(typed)).warnings).toEqual([]);
});
