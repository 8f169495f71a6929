import { expect, test } from 'vitest';
import { DEFAULTS } from '../../src/lab/settings.js';
import { frameOf } from '../../src/lab/worker/frame.js';
import { advance, dealRound, prepareRace } from '../../src/lab/worker/race.js';

test('no dealt round is over in its first generation', async () => {
  for (let seed = 0; seed < 15; seed++) {
    const race = await prepareRace({ ...DEFAULTS, ...(await dealRound(DEFAULTS, 100 * seed)) }, undefined);
    advance(race, 1);
    expect(race.racers.filter(({ result }) => result)).toEqual([]);
  }
});

test('where no length is proven, a racer goes on past its first exact answer', async () => {
  const round = {
    numbers: '1 2 3 4 5 6 7 8 9 10 11 12 13 14',
    target: '5040',
    evaluations: '3000',
    racers: '1',
  };
  const race = await prepareRace({ ...DEFAULTS, ...round }, undefined);
  while (!race.racers[0].result) advance(race);
  expect(race.racers[0].result.evaluations).toBe(3000);
  expect(race.prepared.config.stop).toBe('budget');
  expect(frameOf(race).status).toMatch(
    /No optimum is proven\. tree-gp reached the lowest possible distance, after/,
  );
});
