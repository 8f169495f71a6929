import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import * as library from '../../dist/index.js';
import { scratchFolder } from '../support/cli.js';

const { check, evolve, InputError, loadResults, runExperiment, solve } = library;
const ROUND = { numbers: [1, 3, 7, 10, 25, 50], target: 765 };
const CONFIG = { repeats: 2, budget: { evaluations: 500 }, problem: { puzzles: ROUND } };

test('the exports are these, for good', () => {
  expect(Object.keys(library).sort()).toEqual([
    'InputError',
    'check',
    'compile',
    'defineCrossover',
    'defineMutation',
    'defineProblem',
    'defineSearch',
    'defineSelection',
    'enumerate',
    'evolve',
    'fit',
    'loadResults',
    'runExperiment',
    'solve',
  ]);
});

test('solve and check', () => {
  expect(solve(ROUND)).toMatchObject({ exact: true, best: { operations: 3 } });
  expect(solve(ROUND, { all: true, same: 'tree' }).count).toBe(780);
  expect(check('8 / (3 - 8 / 3)', { numbers: [3, 3, 8, 8], target: 24 }, { rules: '24' }).exact).toBe(true);
  expect(check('8 / (3 - 8 / 3)', { numbers: [3, 3, 8, 8], target: 24 }).valid).toBe(false);
});

test.each([
  [() => solve({ numbers: '1 2', target: 3 }), /numbers/],
  [() => solve(), /puzzle/],
  [() => solve({ numbers: [1n], target: 3 }), /not the BigInt 1n/],
  [() => solve({ numbers: [1], target: [3n] }), /target must be a number/],
  [() => solve(ROUND, { methd: 'bfs' }), /method/],
  [() => check(5, ROUND), /answer/],
  [() => evolve(ROUND, { population: 0 }), /population/],
  [() => evolve(ROUND, { crossover: { module: './mine.js' } }), /pass the function/],
  [() => evolve(ROUND, null), /options/],
  [() => evolve(ROUND, { until: 5 }), /until/],
  [() => evolve(ROUND, { until: async () => false }).result(), /until must not be async/],
  [() => evolve(ROUND, { instance: 'first' }), /instance is only for/],
  [() => evolve({ primitives: {} }), /primitives|score/],
])('bad input throws an InputError: %#', (call, message) => {
  expect(call).toThrow(InputError);
  expect(call).toThrow(message);
});

test.each([{ overwrite: 'no' }, { worker: 1 }, { set: 'repeats=2' }, { signal: 5 }, { onProgress: 5 }])(
  'runExperiment refuses the options %j',
  async (options) => {
    const started = runExperiment(CONFIG, { out: scratchFolder(), ...options });
    await expect(started).rejects.toThrow(InputError);
    await expect(started).rejects.toThrow(Object.keys(options)[0]);
  },
);

test('a weight left undefined keeps its default', () => {
  const historyWith = (mutationWeights) => evolve(ROUND, { mutationWeights }).result().history;
  expect(historyWith({ point: undefined })).toEqual(historyWith({}));
});

test('a run that has failed gives no result', () => {
  const evolution = evolve(ROUND, { preset: 'textbook', mutation: () => () => {} });
  expect(() => [...evolution]).toThrow(/empty/);
  expect(() => [...evolution]).toThrow(/empty/);
  expect(() => evolution.result()).toThrow(/empty/);
});

test('evolve yields generations, and pauses at a break', () => {
  const options = { preset: 'textbook', generations: 6, stop: 'budget', seed: 3 };
  const evolution = evolve(ROUND, options);
  for (const { generation } of evolution) if (generation === 2) break;
  expect(evolution.result().generations).toBe(2);
  expect([...evolution].map(({ generation }) => generation)).toEqual([3, 4, 5, 6]);
  expect(evolution.result().history).toEqual(evolve(ROUND, options).result().history);
});

test('a stop rule of your own ends the run', () => {
  const until = ({ evaluations }) => evaluations >= 1000;
  expect(evolve(ROUND, { preset: 'textbook', stop: 'budget', until }).result().generations).toBe(2);
});

test('an experiment reports progress, stops on abort, resumes and loads', async () => {
  const options = { out: scratchFolder(), report: false, workers: 1 };
  const config = { ...CONFIG, repeats: 100 };
  const controller = new AbortController();
  const stopped = runExperiment(config, {
    ...options,
    signal: controller.signal,
    onProgress: () => controller.abort(),
  });
  await expect(stopped).rejects.toMatchObject({ name: 'AbortError' });
  expect((await runExperiment(config, options)).summary.runs).toBe(300);
  const ids = new Set();
  for await (const run of (await loadResults(options.out)).runs()) ids.add(run.id);
  expect(ids.size).toBe(300);
});

test('it prints nothing, and lets the process end by itself', () => {
  const script = `import { runExperiment } from 'countdown-gp';
    await runExperiment(${JSON.stringify(CONFIG)}, { out: ${JSON.stringify(scratchFolder())} });
    process.exitCode = 7;`;
  const ended = spawnSync(process.execPath, ['--input-type=module'], { input: script, encoding: 'utf8' });
  expect(ended).toMatchObject({ status: 7, stdout: '', stderr: '' });
});
