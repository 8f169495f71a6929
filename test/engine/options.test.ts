import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Budget } from '../../src/engine/evaluator.js';
import { Lineage } from '../../src/engine/lineage.js';
import { SEARCH_NAMES } from '../../src/engine/settings.js';
import { withPreset } from '../../src/experiment/algorithm.js';
import { ancestryOf } from '../../src/experiment/inspect.js';
import { LiveRun } from '../../src/experiment/live-run.js';
import { singleRunSchema, startSingleRun } from '../../src/experiment/single-run.js';
import { evolve, InputError } from '../../src/index.js';
import { prepare } from '../../src/library/problems.js';
import { loadExperiment } from '../../src/node/config/load.js';
import { booleanTuning } from '../../src/problems/boolean/kind.js';
import { countdownTask } from '../../src/problems/countdown/gp/task.js';
import { countdownTuning } from '../../src/problems/countdown/kind.js';
import { resolveRules } from '../../src/problems/countdown/rules.js';
import { customTuning } from '../../src/problems/custom/preset.js';
import { HARD, recordingProblem } from '../support/search.js';

const FITTED = { type: 'regression', data: ['nguyen-7'], constants: 'fit', maxSize: 15 };

const untimed = ({ timing: _, ...run }) => run;
const populations = (problem, options) => Array.from(evolve(problem, options), (each) => each.population());

/** Unsolvable, with 100 cases. `calls` counts applications of its one primitive. */
function casesProblem() {
  const problem = { calls: 0 };
  const add = (a, b) => {
    problem.calls++;
    return a + b;
  };
  const cases = Array.from({ length: 100 }, (_, x) => ({ inputs: [x], output: 5 * x + 0.5 }));
  return Object.assign(problem, {
    cases,
    definition: { variables: ['x'], primitives: { '+': add }, cases, maxSize: 15 },
  });
}

test.each(SEARCH_NAMES)('%s scores the same programs when it is given a false optimum', (search) => {
  const scoredUnder = (optimum, goal) => {
    const task = countdownTask(HARD, resolveRules());
    const scored = [];
    const createScorer = (...options) => {
      const scorer = task.createScorer(...options);
      const score = scorer.score.bind(scorer);
      scorer.score = (program, slots) => {
        scored.push(program.genes.slice(0, program.length).join());
        score(program, slots);
      };
      return scorer;
    };
    const truth = { instance: { id: 'hard' }, optimum, goal, solvers: [] };
    const algorithm = { name: 'any', ...withPreset({ search }, countdownTuning) };
    const job = { seed: 1, repeat: 0, budget: { evaluations: 600 }, stop: 'budget', truth, algorithm };
    const run = new LiveRun(job, { ...task, createScorer }, new Map());
    while (!run.finished) run.step();
    return { scored, reached: run.result().evaluationsToClosest };
  };
  const told = scoredUnder(evolve(HARD, { evaluations: 1 }).result().optimum, { error: 0, length: 5 });
  const misled = scoredUnder(
    { value: 100, rpn: '100', distance: 852, operations: 0 },
    { error: 852, length: 0 },
  );
  expect(misled.reached).not.toBe(told.reached);
  expect(misled.scored).toHaveLength(600);
  expect(misled.scored).toEqual(told.scored);
});

describe('downsample', () => {
  const options = { preset: 'standard', selection: 'lexicase', population: 50, stop: 'budget' };

  test('a program costs its share of the cases, and each generation one more for its best', () => {
    const { definition } = casesProblem();
    const run = evolve(definition, { ...options, downsample: 0.1, generations: 9 }).result();
    expect(run.evaluations).toBe(10 * (50 * 0.1 + 1));
  });

  test('the best is judged on all cases, within the budget', () => {
    const { definition, cases } = casesProblem();
    const { best, evaluations } = evolve(definition, {
      ...options,
      downsample: 0.03,
      evaluations: 77,
    }).result();
    const factor = best.operations + 1;
    expect(best.error).toBe(
      cases.reduce((sum, { inputs: [x], output }) => sum + Math.abs(factor * x - output), 0),
    );
    expect(evaluations).toBe(77);
  });

  test('a right program is noticed at once, though shorter ones pass its sample too', () => {
    // Only the last case tells x from x + y.
    const cases = Array.from({ length: 50 }, (_, x) => ({
      inputs: [x, +(x === 49)],
      output: x + +(x === 49),
    }));
    const definition = { variables: ['x', 'y'], primitives: { '+': (a, b) => a + b }, cases };
    const start = ['x', 'x y +', 'x'];
    const run = evolve(definition, { ...options, stop: 'closest', downsample: 0.04, start }).result();
    // One evaluation pays for the samples, and one for each of the two checks.
    expect([run.best.rpn, run.generationsToClosest, run.evaluationsToClosest]).toEqual(['x y +', 0, 3]);
    expect(run.evaluations).toBe(3);
  });

  test('selection sees a checked program as it was on the sample', () => {
    const cases = Array.from({ length: 50 }, (_, x) => ({ inputs: [x], output: x + +(x === 49) }));
    const definition = { variables: ['x'], primitives: { '+': (a, b) => a + b }, cases };
    const sampled = { ...options, downsample: 0.04, start: ['x'], generations: 1 };
    expect(populations(definition, sampled)[0][0].error).toBe(0);
    expect(evolve(definition, sampled).result().best.error).toBe(1);
  });

  test('lexicase on half of the rows does not shrink programs, unless it is asked to', () => {
    const problem = { type: 'boolean', functions: { table: '0001111010100010' } };
    const sampled = { ...options, preset: 'textbook', population: 200, downsample: 0.5, generations: 20 };
    const meanLength = (preferShorter) =>
      populations(problem, { ...sampled, preferShorter, exact: false })
        .at(-1)
        .reduce((sum, { operations }) => sum + operations / sampled.population, 0);
    expect(meanLength(undefined)).toBeGreaterThan(5);
    expect(meanLength(true)).toBeLessThan(5);
  });

  const rows = Array.from({ length: 64 }, (_, row) => [0, 1, 2, 3, 4, 5].map((bit) => (row >> bit) & 1));
  const multiplexer = {
    variables: ['a0', 'a1', 'd0', 'd1', 'd2', 'd3'],
    primitives: { and: (a, b) => a & b, or: (a, b) => a | b, not: (a) => 1 - a },
    cases: rows.map((inputs, row) => ({ inputs, output: inputs[2 + (row & 3)] })),
    optimum: { error: 0 },
  };

  test.each([
    ['a Boolean function', { type: 'boolean', functions: { table: '0001111010100010' } }, 0.5],
    ['a module', multiplexer, 0.25],
  ])('the best preset solves %s from samples in most runs', (_, problem, downsample) => {
    const sampled = { exact: false, stop: 'closest', evaluations: 15_000, downsample };
    const solved = [1, 2, 3].filter(
      (seed) => evolve(problem, { ...sampled, seed }).result().best.error === 0,
    );
    expect(solved.length).toBeGreaterThan(1);
  });

  test('the cases outside the sample are not run', () => {
    const callsUnder = (downsample) => {
      const problem = casesProblem();
      const evolution = evolve(problem.definition, {
        ...options,
        maxSize: 3,
        creation: 'full',
        downsample,
        generations: 3,
      });
      problem.calls = 0;
      evolution.result();
      return problem.calls;
    };
    expect(callsUnder(0.1)).toBeLessThan(callsUnder(1) / 4);
  });
});

test.each([
  [{ selection: 'lexicase' }, /lexicase needs an error for each case/],
  [{ downsample: 0.5 }, /downsample needs an error for each case/],
  [{ mutation: 'tailored' }, /no mutation of its own/],
  [{ start: ['25 25 +'] }, /start\[0\].*"25".*used too often/],
  [{ start: ['25', '7'] }, /start\[1\].*"7"/],
  [{ start: ['25 +'] }, /takes 2 operands/],
  [{ start: ['25 50 + 3 +'], maxSize: 3 }, /5 tokens, and the limit is 3/],
  [{ start: ['25 50 + 3 +'], maxDepth: 1 }, /deeper than maxDepth/],
  [{ islands: { migrants: 61 } }, /migrants \(61\)/],
])('%j is refused before the run', (options, message) => {
  expect(() => evolve(HARD, options)).toThrow(message);
  expect(() => evolve(HARD, options)).toThrow(InputError);
});

test.each(SEARCH_NAMES)('start programs are the first that %s scores', (search) => {
  for (const representation of ['tree', 'rpn']) {
    const start = ['2 3 +', '75 1 - 4 3 * *', '1 1 +'];
    const run = evolve(
      { numbers: [3, 75, 2, 4, 1, 1], target: 888 },
      { search, representation, start },
    ).result();
    expect([run.evaluationsToClosest, run.best.distance]).toEqual([2, 0]);
  }
});

describe('seconds', () => {
  test('a run that samples its cases and fits constants repeats, wherever the clock ends it', () => {
    let ticks = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => ticks++);
    onTestFinished(() => clock.mockRestore());
    const options = { exact: false, population: 4, downsample: 0.3, stop: 'budget' };
    for (let limit = 1; limit <= 25; limit += 3) {
      const timed = evolve(FITTED, { ...options, seconds: limit / 1000 }).result();
      const counted = evolve(FITTED, { ...options, evaluations: timed.evaluations }).result();
      expect(untimed(counted)).toEqual(untimed(timed));
    }
  });

  test.each([{}, { downsample: 0.07 }, { islands: { count: 3 } }])(
    'a run of %j repeats from its evaluations',
    (options) => {
      const { definition } = casesProblem();
      const timed = evolve(definition, { ...options, stop: 'budget', seconds: 0.05 }).result();
      const counted = evolve(definition, {
        ...options,
        stop: 'budget',
        evaluations: timed.evaluations,
      }).result();
      expect(untimed(counted)).toEqual(untimed(timed));
    },
  );

  test("a scorer's own trials leave room for the program that it is scoring", () => {
    const budget = new Budget(10);
    expect([budget.spend(10), budget.spend(9), budget.evaluations]).toEqual([false, true, 9]);
  });
});

test('a budget of one evaluation gives a best program under downsample too', () => {
  const run = evolve(casesProblem().definition, { exact: false, downsample: 0.1, evaluations: 1 }).result();
  expect([run.evaluations, run.best.error > 0]).toEqual([1, true]);
});

test.each([1, 0.3])(
  'with fitted constants and downsample %d, the ancestry ends in the best',
  (downsample) => {
    const subject = prepare(FITTED, { exact: false }, 'evolve');
    const { job } = startSingleRun(
      subject,
      singleRunSchema.parse({ population: 8, generations: 4, downsample }),
    );
    const lineage = new Lineage();
    const live = new LiveRun(job, subject.task, new Map(), { lineage });
    while (!live.finished) live.step();
    const ancestry = ancestryOf(lineage, live.assembly);
    expect(ancestry[0].operators).toEqual(['creation']);
    expect(ancestry.at(-1)).toMatchObject({ program: live.best, error: live.bestError });
  },
);

test('a program that was created early, to count the cases, is no start program in an ancestry', () => {
  const subject = () => prepare(recordingProblem().definition, {}, 'evolve');
  const { job } = startSingleRun(subject(), singleRunSchema.parse({ evaluations: 1 }));
  const lineage = new Lineage();
  new LiveRun(job, subject().task, new Map(), { lineage }).finish();
  expect(lineage.best.operators).toEqual(['creation']);
});

test('mu-plus-lambda scores only its offspring, never gets worse, and takes neutral moves', () => {
  const options = {
    search: 'mu-plus-lambda',
    preset: 'standard',
    population: 1,
    offspring: 4,
    generations: 60,
  };
  const run = evolve(recordingProblem().definition, options).result();
  expect(run.evaluations).toBe(1 + 60 * 4);
  const errors = populations(recordingProblem().definition, options).map(([{ error }]) => error);
  expect(errors).toEqual(errors.toSorted((a, b) => b - a));
  const flat = { ...recordingProblem().definition, score: () => 1 };
  const visited = (preferShorter) =>
    new Set(
      populations(flat, { ...options, preferShorter, mutationRate: 1 }).map(([{ program }]) => program.rpn),
    ).size;
  expect(visited(false)).toBeGreaterThan(20);
  expect(visited(true)).toBeLessThan(visited(false) / 2);
});

test('migrants go round the ring, one island at a time, under one budget', () => {
  const solution = '100 3 + 75 6 * 50 / * 25 +';
  const still = {
    preset: 'textbook',
    population: 10,
    crossoverRate: 0,
    mutationRate: 0,
    start: [solution],
    stop: 'budget',
  };
  const options = { ...still, islands: { count: 3, every: 2, migrants: 1 }, generations: 5 };
  const holders = populations(HARD, options).map((members) =>
    [0, 10, 20]
      .map((from) => Number(members.slice(from, from + 10).some(({ error }) => error === 0)))
      .join(''),
  );
  expect(holders).toEqual(['100', '100', '100', '110', '110', '111']);
  expect(evolve(HARD, { ...options, evaluations: 45 }).result().evaluations).toBe(45);
});

test("a generation's population agrees with its figures, until the next is made", () => {
  const generations = evolve(HARD, { preset: 'textbook', population: 40, stop: 'budget' })[Symbol.iterator]();
  const first = generations.next().value;
  const members = first.population();
  const legal = members.filter(({ program }) => program !== null);
  expect(members).toHaveLength(40);
  expect(1 - legal.length / 40).toBeCloseTo(first.illegalShare, 1);
  expect(Math.min(...legal.map(({ error }) => error))).toBe(first.bestError);
  expect(legal.map(({ program }) => Math.abs(program.value - 952))).toEqual(legal.map(({ error }) => error));
  expect(legal.filter(({ duplicate }) => !duplicate)).toHaveLength(
    new Set(legal.map(({ program }) => program.value)).size,
  );
  expect(structuredClone(first)).toEqual(first);
  generations.next();
  expect(first.population).toThrow(/generation 0 is gone/);
});

test.each([
  [{ temperature: 2 }, ['a: temperature has no effect under search gp.']],
  [{ sweep: { cooling: [0.97] } }, ['a: cooling has no effect under search gp.']],
  [
    { search: 'random', tournament: 9, elites: 2 },
    ['a: elites, tournament have no effect under search random.'],
  ],
  [{ truncation: 0.5 }, ['a: truncation has no effect under selection tournament.']],
  [{ search: 'random', selection: 'lexicase' }, ['a: selection has no effect under search random.']],
  [
    { sweep: { maxSize: [11, 500] } },
    ["a: maxSize 500 is above this problem's largest program of 11 genes, so it runs as 11."],
  ],
  [{ search: 'anneal', temperature: 2, mutationWeights: { hoist: 3 } }, []],
  [{ parsimony: 2, tournament: 9, selection: 'double-tournament' }, []],
  [
    { mutation: 'swap', mutationWeights: { hoist: 3 } },
    ['a: mutationWeights has no effect under mutation swap.'],
  ],
  [withPreset({ search: 'random' }, countdownTuning), []],
])('%j warns of what has no effect', async (algorithm, expected) => {
  const warnings = [];
  const config = { problem: { puzzles: HARD }, algorithms: [{ name: 'a', ...algorithm }] };
  await loadExperiment(config, { onWarning: (warning) => warnings.push(warning) });
  expect(warnings).toEqual(expected);
});

test('an algorithm that suits only the first instance is refused before the run', async () => {
  const puzzles = [4, 5].map((length) => ({ numbers: [1, 2, 3, 4, 5].slice(0, length), target: 24 }));
  const config = { problem: { rules: '24', puzzles }, algorithms: [{ maxDepth: 2 }] };
  await expect(loadExperiment(config)).rejects.toThrow('all 5 numbers, which maxDepth 2 has no room for');
});

test.each([
  [{ selection: 'lexicase' }, false],
  [{ selection: 'epsilon-lexicase', preset: 'textbook' }, false],
  [{ selection: 'lexicase', preferShorter: true }, true],
  [{ selection: 'lexicase', search: 'hill-climb' }, true],
  [{ selection: 'tournament' }, true],
])('under %j, preferShorter is %s', (options, expected) => {
  expect(withPreset(options).preferShorter).toBe(expected);
});

test.each([
  ['Boolean functions', booleanTuning],
  ['modules', customTuning({ selection: 'lexicase' })],
])('on %s, only best on all cases has lexicase prefer the shorter', (_, tuning) => {
  const variants = [{}, { downsample: 0.5 }, { preset: 'standard' }];
  const resolved = variants.map((options) => withPreset({ selection: 'lexicase', ...options }, tuning));
  expect(resolved.map(({ preferShorter }) => preferShorter)).toEqual([true, false, false]);
});

test('an experiment.json keeps the ties of its lexicase, and the sub-expressions of its standard', async () => {
  const algorithm = { preset: 'standard', selection: 'lexicase', preferShorter: true, subexpressions: true };
  const problem = { type: 'boolean', functions: 'even-parity-3' };
  const { experiment } = await loadExperiment({ formatVersion: 1, problem, algorithms: [algorithm] });
  expect(experiment.algorithms[0]).toMatchObject(algorithm);
});

test.each([
  [{ puzzles: HARD }, [false, true, true]],
  [{ type: 'boolean', functions: 'even-parity-3' }, [false, false, true]],
  [{ type: 'regression', data: ['nguyen-7'] }, [false, false, true]],
])('on %j, the presets score sub-expressions as %j', async (problem, expected) => {
  const algorithms = [{ sweep: { preset: ['textbook', 'standard', 'best'] } }];
  const { experiment } = await loadExperiment({ problem, algorithms });
  expect(experiment.algorithms.map(({ subexpressions }) => subexpressions)).toEqual(expected);
});

test("an earlier engine's defaults earn no warning of their own", async () => {
  const warnings = [];
  const algorithms = [{ search: 'random', tournament: 9 }];
  const config = { engineVersion: 1, problem: { puzzles: HARD }, algorithms };
  await loadExperiment(config, { onWarning: (warning) => warnings.push(warning) });
  expect(warnings).toEqual([expect.stringContaining('engine version 1')]);
});

test.each([
  [
    {},
    { population: 700, elites: 140, tournament: 4, crossoverRate: 0.7, mutation: 'point', restartAfter: 0 },
  ],
  [
    { fitness: 'collisions', keys: [1, 22, 333] },
    { population: 60, elites: 18, tournament: 5, crossoverRate: 0.3, mutation: 'mixed', restartAfter: 10 },
  ],
])('the best preset for hashes of %j is the released one', async (problem, expected) => {
  const algorithms = [{ representation: 'rpn' }];
  const { experiment } = await loadExperiment({
    problem: { type: 'hash', bits: 16, ...problem },
    algorithms,
  });
  const mutationWeights = { point: 1, subtree: 0, insert: 0.5, delete: 0.25, hoist: 0, swap: 1, move: 8 };
  expect(experiment.algorithms[0]).toMatchObject({ ...expected, mutationRate: 1, mutationWeights });
});
