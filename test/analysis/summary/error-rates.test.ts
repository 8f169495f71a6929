import { expect, it } from 'vitest';
import { shareCalledDifferent } from '../../support/simulation.js';

// At a true 5%, 400 experiments give up to 7%, 39 times in 40. The tests are alike, so the truth is lower.
it.each([
  { puzzles: 1, repeats: 30 },
  { puzzles: 16, repeats: 3 },
  { puzzles: 12, repeats: 1, names: 3 },
  { puzzles: 5, repeats: 10 },
  { puzzles: 3, repeats: [4, 16] },
  { puzzles: 5, repeats: 5, testSet: true },
])(
  'one algorithm under several names is called different at most about 5% of the time: %o',
  async (design) => {
    const share = await shareCalledDifferent(design, 400);
    expect(share).toBeLessThanOrEqual(0.07);
    expect(share).toBeGreaterThanOrEqual(0.01);
  },
  120_000,
);

it.each([
  { puzzles: 16, repeats: 4, slowdown: 3 },
  { puzzles: 5, repeats: 10, slowdown: 3 },
  { puzzles: 5, repeats: 5, slowdown: 1.5, testSet: true },
])(
  'a worse algorithm is nearly always found out: %o',
  async (design) => {
    expect(await shareCalledDifferent(design, 50)).toBeGreaterThan(0.85);
  },
  120_000,
);
