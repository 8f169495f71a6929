import { expect, test } from 'vitest';
import { loadExperiment } from '../../src/node/config/load.js';

const load = (problem) => loadExperiment({ problem });

test.each([
  [{ puzzles: { deal: 1 } }, { type: 'countdown' }],
  [{ type: 'hash' }, { type: 'hash' }],
  [{ module: 'experiments/examples/regression.js' }, { digest: expect.stringMatching(/^[\da-f]{64}$/) }],
])('%j picks its kind', async (problem, settings) => {
  expect((await load(problem)).experiment.problem).toMatchObject(settings);
});

test.each([
  [{ type: 'hsah' }, /must be "countdown".*"hash".*, not "hsah"/],
  [{ type: 'constructor' }, 'not "constructor"'],
  [{ type: null }, 'not null'],
  [{ bits: 16 }, 'needs "type": "hash"'],
  [{ modul: 'mine.js' }, 'Did you mean "module"'],
  [{ puzzle: [] }, 'Did you mean "puzzles"'],
  [{ type: 'custom', module: 'mine.js' }, 'unknown key "type"'],
  [{ module: 'missing.js' }, 'missing.js: no such file'],
  [{}, 'problem.puzzles is missing'],
])('%j is refused with its cause', async (problem, cause) => {
  await expect(load(problem)).rejects.toThrow(cause);
});
