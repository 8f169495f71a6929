import { describe, expect, test } from 'vitest';
import { loadExperiment } from '../../../src/node/config/load.js';
import { readBatch, readResult } from '../../../src/node/queue/messages.js';
import { makeBatch, runBatch } from '../../../src/node/runners/batch.js';
import { problemKindOf } from '../../../src/problems/kinds.js';

async function batchOf(problem) {
  const { experiment, instances } = await loadExperiment({
    problem,
    budget: { evaluations: 10 },
    algorithms: [{ sweep: { population: [4, 8] } }],
  });
  const truth = {
    instance: instances[0],
    ...problemKindOf(problem).groundTruth(experiment.problem, instances[0], new Map()),
  };
  const runs = [0, 1].map((algorithm) => [algorithm, 0, 0]);
  return JSON.parse(JSON.stringify(makeBatch(experiment, () => truth, runs, 60_000)));
}

const batch = await batchOf({ puzzles: { numbers: [2, 3, 7], target: 23 } });

describe('a job', () => {
  test('of each built-in problem passes', async () => {
    for (const job of [batch, await batchOf({ type: 'hash', bits: 16, maxOperations: 5 })]) {
      expect(() => readBatch(job, {})).not.toThrow();
    }
  });

  const [algorithm] = batch.algorithms;
  const [truth] = batch.truths;
  const withAlgorithm = (change) => ({ algorithms: [algorithm, { ...algorithm, ...change }] });

  test('may name an operator that the worker has', () => {
    const job = {
      ...batch,
      ...withAlgorithm({ mutation: { module: 'mine.js', options: {}, digest: 'ab' } }),
    };
    expect(() => readBatch(job, { ab: '/elsewhere/mine.js' })).not.toThrow();
  });

  test.each([
    ['engineVersion', { engineVersion: 0 }],
    ['budget is empty', { budget: {} }],
    ['seed', { seed: undefined }],
    ['runs', { runs: [] }],
    ['not there', { runs: [[2, 0, 0]] }],
    ['unknown key "modulePaths"', { modulePaths: {} }],
    ['population', withAlgorithm({ population: 1e9 })],
    ['tournament is missing', withAlgorithm({ tournament: undefined })],
    ['--module mine.js', withAlgorithm({ mutation: { module: 'mine.js', digest: 'constructor' } })],
    ['--module mine.js', { problem: { module: 'mine.js' } }],
    ['problem.type', { problem: { type: 'chess' } }],
    ['numbers', { truths: [{ ...truth, instance: { ...truth.instance, numbers: ['2'] } }] }],
  ])('is refused: %s', (fault, change) => {
    expect(() => readBatch({ ...batch, ...change }, {})).toThrow(fault);
  });
});

describe('a reply', () => {
  const [first, second] = runBatch(batch, new Map()).outcomes;

  test.each([[[first, second]], [[first]], [[{ failure: 'it threw' }, second]]])('passes: %#', (outcomes) => {
    expect(readResult({ outcomes, ms: 1 }, batch)).toEqual({ outcomes, ms: 1 });
  });

  test.each([
    ['no runs', []],
    ['too many runs', [first, second, second]],
    ['a run twice', [first, first]],
    ['half a line', [{ line: first.line.slice(0, 50) }]],
    ['two lines', [{ line: `${first.line}\n` }]],
    ['a run without its history', [{ line: JSON.stringify({ ...JSON.parse(first.line), history: null }) }]],
  ])('is refused: %s', (_, outcomes) => {
    expect(() => readResult({ outcomes, ms: 1 }, batch)).toThrow();
  });
});
