import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Enumerator } from '../../src/exact/enumerator.js';
import { OutOfRoom } from '../../src/exact/language.js';
import { expressionsAfter, totalOf } from '../../src/exact/levels.js';
import { prove } from '../../src/exact/prove.js';
import { checkReach } from '../../src/exact/reach.js';
import { HashTable } from '../../src/exact/table.js';
import { plainFront } from './plain.js';

const CASES = 7;
const N = 'number';
const B = 'boolean';

function operator(name, takes, gives, compute, commutes = false) {
  const apply = (cells, result, operands, from, to) => {
    for (let cell = from; cell < to; cell++) {
      cells[result + cell] = compute(...[...operands].map((at) => cells[at + cell]));
      if (!Number.isFinite(cells[result + cell])) return false;
    }
    return true;
  };
  return { name, takes, gives, commutes, apply, compute };
}

const OPERATORS = [
  operator('+', [N, N], N, (a, b) => a + b, true),
  operator('*', [N, N], N, (a, b) => a * b, true),
  operator('-', [N, N], N, (a, b) => a - b),
  operator('%', [N, N], N, (a, b) => a % b),
  operator('neg', [N], N, (a) => -a),
  operator('next', [N], N, (a) => (a + 1) % 3),
  operator('<', [N, N], B, (a, b) => Number(a < b)),
  operator('=', [N, N], B, (a, b) => Number(a === b), true),
  operator('not', [B], B, (a) => 1 - a),
  operator('if', [B, N, N], N, (c, a, b) => (c ? a : b)),
];
const named = (...names) => OPERATORS.filter(({ name }) => names.includes(name));

function languageOf(columns, operators, more = {}) {
  const leaves = columns.map((column, index) => ({
    name: `x${index}`,
    gives: N,
    outputs: Float64Array.from(column),
  }));
  return { leaves, operators, returns: N, maxSize: 63, cellCost: 1, ...more };
}

function targetOf(wanted) {
  const error = (cells, at, count) =>
    wanted.slice(0, count).reduce((sum, output, cell) => sum + Math.abs(cells[at + cell] - output), 0);
  return { error };
}

const enumeratorOf = (language) => new Enumerator(new HashTable(language));
const pointsOf = (front) => front.map(({ operations, error }) => ({ operations, error }));

function run(tokens, { leaves, operators }) {
  const stack = [];
  for (const token of tokens) {
    const leaf = leaves.find(({ name }) => name === token);
    const { takes, compute, gives } = leaf ?? operators.find(({ name }) => name === token);
    const operands = leaf ? [] : stack.splice(-takes.length);
    expect(operands.map(({ type }) => type)).toEqual(takes ?? []);
    const outputs =
      leaf?.outputs ??
      operands[0].outputs.map((_, cell) => compute(...operands.map((each) => each.outputs[cell])));
    stack.push({ type: gives, outputs });
  }
  expect(stack).toHaveLength(1);
  return stack[0];
}

const column = fc.array(fc.noBias(fc.integer({ min: -2, max: 4 })), { minLength: CASES, maxLength: CASES });
const anyLanguage = fc
  .record({
    columns: fc.array(column, { minLength: 1, maxLength: 2 }),
    operators: fc.subarray(OPERATORS, { minLength: 1, maxLength: 5 }),
    returns: fc.constantFrom(N, N, N, B),
    maxSize: fc.constantFrom(3, 4, 5, 6, 7, 63, 63),
  })
  .map(({ columns, operators, ...more }) => languageOf(columns, operators, more));

it('gives the front of the plain enumerator, with programs that have the stated error, type and length', () => {
  const agrees = (language, wanted, maxOperations) => {
    const target = targetOf(wanted);
    const { front, upTo, settled } = prove(enumeratorOf(language), { targets: [target], maxOperations });
    expect(pointsOf(front)).toEqual(plainFront(language, target, maxOperations));
    if (!settled) expect(upTo).toBe(maxOperations);
    else if (front.at(-1)?.error !== 0)
      expect(pointsOf(front)).toEqual(plainFront(language, target, upTo + 3));
    for (const { tokens, error, operations } of front) {
      const { type, outputs } = run(tokens, language);
      expect([type, target.error(outputs, 0, CASES)]).toEqual([language.returns, error]);
      expect(tokens.filter((token) => !token.startsWith('x'))).toHaveLength(operations);
      expect(tokens.length).toBeLessThanOrEqual(language.maxSize);
    }
  };
  fc.assert(fc.property(anyLanguage, column, fc.constantFrom(0, 1, 2, 3, 3, 3), agrees), {
    seed: 1,
    numRuns: 100,
  });
});

it('knows how many expressions a level will try', () => {
  const isForetold = (language) => {
    const enumerator = enumeratorOf(language);
    enumerator.grow();
    for (let level = 1; level <= 3; level++) {
      const foretold = totalOf(expressionsAfter(language, enumerator.counts));
      enumerator.grow();
      expect(enumerator.costs[level].expressions).toBe(foretold);
    }
  };
  fc.assert(fc.property(anyLanguage, isForetold), { seed: 2, numRuns: 50 });
});

it('keeps a program of more operations where only that one is small enough to build on', () => {
  const sum3 = operator('sum3', [N, N, N], N, (a, b, c) => a + b + c);
  const up = operator('up', [N], N, (a) => a + 1);
  const square = operator('square', [N], N, (a) => a * a);
  const language = languageOf([[1]], [sum3, up, square], { maxSize: 4 });
  const { front, settled } = prove(enumeratorOf(language), { targets: [targetOf([9])] });
  expect(front.at(-1)).toMatchObject({ tokens: ['x0', 'up', 'up', 'square'], error: 0 });
  expect(settled).toBe(true);
});

it('settles on an error above 0 only once the language has closed', () => {
  const language = languageOf([[0]], named('next'));
  const targets = [targetOf([10])];
  expect(prove(enumeratorOf(language), { targets, maxOperations: 2 })).toMatchObject({
    settled: false,
    upTo: 2,
  });
  const closed = prove(enumeratorOf(language), { targets });
  expect(closed.settled).toBe(true);
  expect(closed.front.at(-1)).toMatchObject({ error: 8, operations: 2 });
});

it('answers alike whichever questions came before', () => {
  const language = languageOf([[1, 2, 3, 5]], named('+', '*', '-'));
  const shared = enumeratorOf(language);
  const ask = (enumerator, maxOperations) => ({
    ...prove(enumerator, { targets: [targetOf([7, 1, 30, 2])], maxOperations }),
    ms: 0,
  });
  for (const maxOperations of [5, 2, 4])
    expect(ask(shared, maxOperations)).toEqual(ask(enumeratorOf(language), maxOperations));
});

it('refuses a length beyond reach, and names the longest that it accepts', () => {
  const language = languageOf(
    [
      [1, 2, 3, 5],
      [7, 3, 11, 2],
    ],
    named('+', '*', '-'),
    { cellCost: 100 },
  );
  const refusalOf = (maxOperations) => {
    try {
      checkReach(enumeratorOf(language), maxOperations);
    } catch (error) {
      return error.message;
    }
  };
  const most = Number(refusalOf(30).match(/most that it can prove is (\d+)/)[1]);
  expect(refusalOf(most)).toBeUndefined();
  expect(refusalOf(most + 1)).toContain(`is ${most}.`);
  expect(() => checkReach(enumeratorOf(languageOf([[0]], named('next'))), 1e9)).not.toThrow();
});

it('refuses more than 100 operations at once, where levels stay small for ever', () => {
  const endless = () =>
    enumeratorOf(languageOf([[0]], [operator('up', [N], N, (a) => a + 1)], { maxSize: 999 }));
  expect(() => checkReach(endless(), 100)).not.toThrow();
  const enumerator = endless();
  expect(() => checkReach(enumerator, 101)).toThrow('The most that it can prove is 100.');
  expect(enumerator.levels.length).toBeLessThanOrEqual(101);
});

it('does not replace its arrays at each of many levels that grow slowly', () => {
  const enumerator = enumeratorOf(languageOf([[1]], named('+'), { maxSize: 999 }));
  const arrays = new Set();
  while (enumerator.levels.length < 60 && enumerator.grow()) arrays.add(enumerator.table.cells);
  expect(arrays.size).toBeLessThan(6);
});

it('ends a proof at the level before one that runs out of room, and fails a request for more', () => {
  const limited = operator('up', [N], N, (a) => {
    if (a >= 3) throw new OutOfRoom();
    return a + 1;
  });
  const ask = (maxOperations) =>
    prove(enumeratorOf(languageOf([[0]], [limited])), { targets: [targetOf([9])], maxOperations });
  expect(ask(undefined)).toMatchObject({ upTo: 3, settled: false });
  expect(() => ask(6)).toThrow('The most that it can prove is 3.');
});
