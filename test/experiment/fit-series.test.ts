import { expect, test } from 'vitest';
import { Random } from '../../src/engine/random.js';
import { runKindsOf } from '../../src/experiment/fit-runs.js';
import { RunSeries } from '../../src/experiment/fit-series.js';
import { SeriesRunner } from '../../src/node/fit/fit.js';
import { grammarOf, roundingOf, toleranceOf } from '../../src/problems/regression/setup.js';

const x = Float64Array.from({ length: 100 }, (_, row) => 1 + row / 7);
const train = { names: ['x'], variables: ['x'], inputs: [x], targetName: 'y', target: x.map(Math.sqrt) };
const setup = { ...grammarOf({}), train, test: null };
const kinds = runKindsOf(setup, ['squared', 'relative']);
// Places in a thread's shared progress.
const [EVALUATIONS, STOP] = [1, 3];

/** A series of made-up runs, whose errors follow from their seeds and kinds. */
async function counted(threads, evaluations, errorOf, stopAfter = Infinity) {
  const series = new RunSeries(setup, kinds, '1', evaluations);
  let ticks = 0;
  const runner = new SeriesRunner(series, async ({ seed, evaluations: length, kind }, progress) => {
    // Runs go at different speeds, so a later one may end before an earlier one.
    const random = new Random(seed);
    const speed = 500 + random.below(9000);
    do {
      await null;
      progress[EVALUATIONS] = Math.min(length, progress[EVALUATIONS] + speed);
      if (++ticks >= stopAfter) runner.stop();
    } while (progress[EVALUATIONS] < length && progress[STOP] === 0);
    const made = progress[EVALUATIONS];
    const answer = {
      seed,
      made,
      kind,
      error: errorOf(random, kind),
      operations: 20 + random.below(9),
      size: 50,
    };
    return { front: [answer], evaluations: made, isWhole: made === length };
  });
  await Promise.all(Array.from({ length: threads }, () => runner.work()));
  return { evaluations: series.evaluations, runs: series.fronts.flat() };
}

test('the runs that count are the same on any number of threads, however the series ends', async () => {
  const anyError = (random) => 0.1 + random.fraction();
  for (const stopAfter of [1, 90, 700]) {
    const stopped = await counted(5, Infinity, anyError, stopAfter);
    for (const threads of [1, 3, 40])
      expect(await counted(threads, stopped.evaluations, anyError)).toEqual(stopped);
  }
  expect((await counted(5, Infinity, anyError, 700)).runs.length).toBeGreaterThan(10);

  const nowAndThenExact = (random) => (random.chance(0.1) ? 0 : 1);
  const ended = await counted(1, Infinity, nowAndThenExact);
  expect(ended.runs.at(-2).error + ended.runs.at(-1).error).toBeGreaterThan(0);
  expect(await counted(7, Infinity, nowAndThenExact)).toEqual(ended);
  expect(await counted(2, ended.evaluations, nowAndThenExact)).toEqual(ended);
});

test('the reading that does better gets most of the effort, and the other some', async () => {
  for (const better of ['product', undefined]) {
    const { runs } = await counted(1, 3e6, (_, { options }) => (options.reading === better ? 0.5 : 1));
    const effort = (some) => some.reduce((sum, { made, kind }) => sum + made * kind.effort, 0);
    const share = effort(runs.filter(({ kind }) => kind.options.reading === better)) / effort(runs);
    expect(share).toBeGreaterThan(0.6);
    expect(share).toBeLessThan(0.95);
  }
});

test('an error counts as rounding only in a table of many digits', () => {
  const errorOf = (write) => {
    const target = train.target.map((value) => Number(write(value)));
    const squares = target.reduce((sum, value, row) => sum + (value - train.target[row]) ** 2, 0);
    return {
      made: Math.sqrt(squares / target.length),
      allowed: roundingOf({ target }),
      least: toleranceOf({ target }),
    };
  };
  for (const write of [(value) => value.toPrecision(6), (value) => value.toFixed(4)]) {
    const { made, allowed } = errorOf(write);
    expect(allowed / made).toBeGreaterThan(2);
    expect(allowed / made).toBeLessThan(10);
  }
  for (const write of [String, (value) => value.toFixed(1)])
    expect(errorOf(write).allowed).toBe(errorOf(write).least);
});
