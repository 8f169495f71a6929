import { join } from 'node:path';
import { group, range, sum } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../src/engine/random.js';
import { densityIn } from '../../src/experiment/density.js';
import { enumerate, solve } from '../../src/library/puzzles.js';
import { runExperiment } from '../../src/node/runners/run-experiment.js';
import { openResults } from '../../src/node/store/results.js';
import { booleanKind } from '../../src/problems/boolean/kind.js';
import { setupOf } from '../../src/problems/regression/instance.js';
import { regressionKind } from '../../src/problems/regression/kind.js';
import { figuresOf } from '../../src/report/charts/catalogue.js';
import { readStudy } from '../../src/report/charts/study.js';
import { summaryText } from '../../src/report/tables/summary-text.js';
import { anyGame, compareAnswers, everyExpression } from '../problems/countdown/solver/brute-force.js';
import { scratchFolder } from '../support/cli.js';

const column = (rows, name) => rows.map((row) => row[name]);
const MAJORITY = { type: 'boolean', functions: ['majority-3'] };

/** The rows of `space`, from a list of every tree. */
function rowsOf(trees, upTo) {
  const seen = new Set();
  const byLength = group(trees, ({ operations }) => operations);
  return range(upTo + 1).map((operations) => {
    const [own, before] = [byLength.get(operations) ?? [], seen.size];
    for (const { key } of own) seen.add(key);
    const exact = own.filter(({ isExact }) => isExact).length;
    return { operations, programs: own.length, behaviours: seen.size - before, exact };
  });
}

/** Lists every tree of up to `upTo` operations, with its values. A step that throws makes none. */
function everyTree(leaves, primitives, upTo, maxSize) {
  const trees = leaves.map(([type, values]) => ({ type, values, operations: 0, size: 1 }));
  const choices = ([type, ...others], left) => {
    if (type === undefined) return left === 0 ? [[]] : [];
    return trees
      .filter((tree) => tree.type === type && tree.operations <= left)
      .flatMap((tree) => choices(others, left - tree.operations).map((rest) => [tree, ...rest]));
  };
  for (let operations = 1; operations <= upTo; operations++) {
    for (const { takes, returns, run } of primitives) {
      for (const operands of choices(takes, operations - 1)) {
        const size = 1 + sum(operands, (each) => each.size);
        try {
          const values = operands[0].values.map((_, row) => run(...operands.map((each) => each.values[row])));
          if (size <= maxSize) trees.push({ type: returns, values, operations, size });
        } catch {}
      }
    }
  }
  return trees;
}

test('a TV round has the known counts', () => {
  const { space, counted } = solve({ numbers: [1, 3, 7, 10, 25, 50], target: 765 }, { space: true });
  expect(column(space, 'programs')).toEqual([6, 82, 1746, 34_814, 517_722, 4_118_170]);
  expect(column(space, 'behaviours')).toEqual([6, 35, 150, 673, 2321, 5546]);
  expect(column(space, 'exact')).toEqual([0, 0, 0, 4, 20, 756]);
  expect(counted).toEqual({ upTo: 5, stop: 'end' });
});

test('under any rules, the counts and the ranking are those of a brute force', () => {
  const property = fc.property(anyGame(1, 4), ({ puzzle, rules }) => {
    const { space, ranking } = solve(puzzle, { rules, space: true, best: 4 });
    const all = everyExpression(puzzle.numbers, rules);
    const trees = all.map(({ operators, value }) => ({
      operations: operators.length,
      key: value.join('/'),
      isExact: value.join('/') === `${puzzle.target}/1`,
    }));
    expect(space).toEqual(rowsOf(trees, space.length - 1));
    expect(sum(column(space, 'programs'))).toBe(all.length);
    // Far out, distances that differ may round to one double.
    if (Math.max(puzzle.target, ...puzzle.numbers) > 2000) return;
    const sorted = all.sort((a, b) => compareAnswers(a, b, puzzle.target));
    const best = [...group(sorted, ({ value }) => value.join('/')).values()].slice(0, 4);
    expect(column(ranking, 'operations')).toEqual(best.map(([first]) => first.operators.length));
    for (const [place, [{ value }]] of best.entries())
      expect(ranking[place].distance).toBeCloseTo(
        Math.abs(Number(value[0]) / Number(value[1]) - puzzle.target),
      );
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
});

test('majority-3 has the known counts, and none past 2^53 passes for exact', () => {
  const { space, counted } = solve(MAJORITY, { space: true });
  const known = space.slice(0, 7);
  expect(column(known, 'programs')).toEqual([3, 36, 864, 25_920, 870_912, 31_352_832, 1_182_449_664]);
  expect(column(known, 'behaviours')).toEqual([3, 15, 54, 42, 92, 20, 12]);
  expect(column(known, 'exact')).toEqual([0, 0, 0, 0, 192, 6912, 262_656]);
  // Catalan's number of shapes, times the choices of gates and inputs.
  expect(BigInt(space[10].programs)).toBe(16_796n * 4n ** 10n * 3n ** 11n);
  expect(counted).toEqual({ upTo: 10, stop: 'precision' });
  const longer = solve(MAJORITY, { space: true, exact: { maxOperations: 11 } }).space;
  expect(column(longer.slice(10), 'rounded')).toEqual([undefined, true]);
  expect(longer[11].programs / (58_786 * 4 ** 11 * 3 ** 12)).toBeCloseTo(1, 12);
});

test('a typed module is counted within its maxSize, without what throws or is evolved', () => {
  const [N, B] = ['number', 'boolean'];
  const primitives = {
    '-': { takes: [N, N], returns: N, run: (a, b) => a - b },
    neg: { takes: [N], returns: N, run: (a) => -a },
    div: { takes: [N, N], returns: N, run: (a, b) => Number(BigInt(a) / BigInt(b)) },
    '<': { takes: [N, N], returns: B, run: (a, b) => a < b },
    if: { takes: [B, N, N], returns: N, run: (c, a, b) => (c ? a : b) },
  };
  const [xs, ys] = [
    [1, -2, 5, 3],
    [4, 1, -3, 3],
  ];
  const cases = xs.map((x, row) => ({ inputs: [x, ys[row]], output: Math.max(x, ys[row]) }));
  const constants = { [N]: (fraction) => Math.floor(5 * fraction) };
  const problem = { variables: { x: N, y: N }, returns: N, primitives, constants, cases, maxSize: 7 };
  const leaves = [xs, ys].map((values) => [N, values]);
  const trees = everyTree(leaves, Object.values(primitives), 4, 7)
    .filter(({ type }) => type === N)
    .map((tree) => ({ ...tree, key: `${tree.values}`, isExact: `${tree.values}` === '4,1,5,3' }));
  const exact = { maxOperations: 4 };
  const { space, counted } = solve(problem, { space: true, exact });
  expect(space).toEqual(rowsOf(trees, 4));
  expect(space[2].exact).toBe(2);
  expect(counted).toEqual({ upTo: 4, stop: 'maxOperations', among: 'programs without evolved constants' });

  const listed = [...enumerate(problem, { exact })];
  expect(column(listed, 'operations')).toEqual(column(listed, 'operations').sort());
  expect(sum(column(listed, 'programs'))).toBe(trees.length);
  expect(sum(listed, ({ isNew }) => isNew)).toBe(sum(column(space, 'behaviours')));
});

test('formulas that differ by rounding alone are one behaviour', () => {
  const operators = { '+': (a, b) => a + b, '*': (a, b) => a * b, '/': (a, b) => a / b };
  const problem = { type: 'regression', data: 'nguyen-1', operators: Object.keys(operators) };
  const { settings, instances } = regressionKind.expandAtOnce(problem);
  const { inputs, target } = setupOf(settings, instances[0], new Map()).train;
  const primitives = Object.values(operators).map((run) => ({ takes: ['', ''], returns: '', run }));
  const trees = everyTree([['', [...inputs[0]]]], primitives, 4, Infinity).map((tree) => ({
    ...tree,
    key: `${tree.values.map((value) => value.toPrecision(9))}`,
    isExact: tree.values.every((value, row) => Math.abs(value - target[row]) < 1e-12),
  }));
  const { space, ranking } = solve(problem, { space: true, best: 2, exact: { maxOperations: 4 } });
  expect(space).toEqual(rowsOf(trees, 4));
  expect(ranking.map(({ error }) => error < 1e-12)).toEqual([true, false]);

  const fitted = solve({ ...problem, constants: 'fit' }, { best: 1, exact: { maxOperations: 1 } });
  expect(fitted.counted.among).toMatch(/a \* f \+ b in which f holds no number/);
  expect(fitted.ranking[0].rpn).toMatch(/\d\.\d/);
  const exactly = solve({ ...problem, constants: 'fit' }, { best: 1, exact: { maxOperations: 4 } });
  expect(exactly.ranking[0].operations).toBe(4);
});

test('the iterator does no more than it is asked, and refuses a problem without cases', () => {
  let calls = 0;
  const primitives = { '+': (a, b) => a + b + 0 * calls++ };
  const programs = enumerate({ variables: ['x'], primitives, cases: [{ inputs: [1], output: 9 }] });
  calls = 0;
  expect([programs.next().value.rpn, programs.next().value.rpn, calls]).toEqual(['x', 'x x +', 1]);
  expect(() => enumerate({ variables: ['x'], primitives, score: () => 1 })).toThrow(
    /a score in place of cases/,
  );
});

test.each([
  [{ functions: ['majority-3', 'even-parity-3', { table: '0011' }] }],
  [{ functions: { deal: 3, inputs: 3 }, gates: ['not', 'if'] }],
  // These gates cannot make it, so the closest formulas are its solutions.
  [{ functions: ['even-parity-3'], gates: ['and', 'or'] }],
])('the density of %j, counted backwards, is that of the whole space', (given) => {
  const { settings, instances } = booleanKind.expandAtOnce({ type: 'boolean', ...given });
  for (const instance of instances) {
    const truth = { instance, ...booleanKind.groundTruth(settings, instance) };
    const exact = { maxOperations: truth.goal.length };
    const all = [...enumerate({ type: 'boolean', ...given }, { instance: instance.id, exact })];
    expect(densityIn(settings, truth, new Map(), 1)).toEqual({
      solutions: sum(all, ({ error, programs }) => (error === truth.goal.error ? programs : 0)),
      programs: sum(column(all, 'programs')),
      upTo: truth.goal.length,
    });
  }
});

test('an experiment that is too large for densities says how to get them', async () => {
  const out = join(scratchFolder(), 'results');
  const problem = { type: 'boolean', functions: { deal: 21, inputs: 3 } };
  const config = { repeats: 1, budget: { evaluations: 20 }, problem, algorithms: [{}] };
  const { summary } = await runExperiment(config, { out, workers: 1, report: false });
  const results = await openResults(out);
  const hint = 'unknown for 21 functions: try "density: true"';
  expect(summaryText(summary, results, { details: true })).toContain(hint);
  const [{ subtitle }] = figuresOf('ecdf', await readStudy(results), []);
  expect(subtitle).toContain('density: true');
});

test('the chance curve is what real sampling gives', async () => {
  const puzzles = [
    { numbers: [2, 3, 7, 10], target: 41 },
    // It has no exact answer, so the closest count as solutions.
    { numbers: [1, 2, 2, 5], target: 40 },
  ];
  const out = join(scratchFolder(), 'results');
  const config = { repeats: 1, budget: { evaluations: 400 }, stop: 'budget', density: true };
  await runExperiment({ ...config, problem: { puzzles } }, { out, workers: 1, report: false });
  const results = await openResults(out);
  const [{ points }] = figuresOf('ecdf', await readStudy(results), []);

  const random = new Random('sampling');
  const arrivals = puzzles.flatMap(({ numbers, target }) => {
    const all = everyExpression(numbers, results.experiment.problem.rules);
    const distances = all.map(({ value }) => Math.abs(Number(value[0]) - target));
    const least = Math.min(...distances);
    return range(5000).map(() => {
      let draws = 1;
      while (random.pick(distances) > least) draws++;
      return draws;
    });
  });
  expect(points.at(-1).chance).toBeGreaterThan(0.5);
  for (const { evaluations, chance } of points.filter(({ algorithm }) => algorithm === 'tree'))
    expect(Math.abs(sum(arrivals, (draws) => draws <= evaluations) / arrivals.length - chance)).toBeLessThan(
      0.015,
    );
});
