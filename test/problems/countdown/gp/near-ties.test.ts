import { expect, test } from 'vitest';
import { evolve } from '../../../../src/index.js';

const LARGEST = Number.MAX_SAFE_INTEGER;

// In each, another answer that is no longer has a distance that rounds to the optimum's.
const NEAR_TIES = [
  [[6, 10, 4, 5], LARGEST - 1, { preset: '24', operators: '/', maxParentheses: 0 }],
  [[1, 1e15, 5], -1_000_000, { values: 'rational', operators: '/' }],
  [[LARGEST - 2, LARGEST - 3], -LARGEST, { values: 'integer', operators: '+' }],
];

const exactly = ({ value, exactValue }) => exactValue ?? value;

test.each(NEAR_TIES)('%j to %d reaches the optimum, and claims it only then', (numbers, target, rules) => {
  for (const preset of ['textbook', 'best']) {
    for (let seed = 1; seed <= 8; seed++) {
      const run = evolve({ numbers, target }, { rules, preset, seed }).result();
      expect(exactly(run.best)).toBe(exactly(run.optimum));
      expect(run.evaluationsToOptimal).toBe(run.evaluations);
    }
  }
});

// Here the optimum takes a step past 2^53, which no program may.
test.each([
  [[LARGEST - 5, 7, LARGEST - 4], 19, '24'],
  [[100_000_007, 100_000_001, 100_000_001], 58, { preset: '24', operators: '/', maxParentheses: 0 }],
])('%j to %d does not pass off a near tie as the optimum', (numbers, target, rules) => {
  const run = evolve({ numbers, target }, { rules, evaluations: 500 }).result();
  expect(run.best.distance).toBe(run.optimum.distance);
  expect(exactly(run.best)).not.toBe(exactly(run.optimum));
  expect(run).toMatchObject({ evaluationsToClosest: null, evaluationsToOptimal: null });
});
