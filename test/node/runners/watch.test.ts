import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { RunWatch } from '../../../src/node/runners/thread-runner.js';
import { writeProgress } from '../../../src/node/threads.js';

const BATCH = {
  problem: {},
  algorithms: [{ name: 'tree' }],
  truths: [{ instance: { id: 'a' } }],
  runs: [0, 1].map((repeat) => [0, 0, repeat]),
};

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers().restoreAllMocks());

/** `reach` plays the thread: it ends a generation of the second run, and then takes so many seconds. */
async function watching(script) {
  const rss = vi.spyOn(process.memoryUsage, 'rss').mockReturnValue(0);
  const warnings: string[] = [];
  const watch = new RunWatch((message) => warnings.push(message));
  await watch.during(BATCH, async (shared) => {
    const reach = (evaluations: number, bestError: number, seconds: number) => {
      writeProgress(shared, { run: 1, evaluations, bestError });
      vi.advanceTimersByTime(seconds * 1000);
    };
    script({ reach, watch, rss });
  });
  expect(watch.longRun).toBeUndefined();
  return warnings;
}

it('shows a run once it has taken a second', () =>
  watching(({ reach, watch }) => {
    reach(0, Infinity, 0.5);
    expect(watch.longRun).toBeUndefined();
    reach(100, Infinity, 1);
    expect(watch.longRun).toEqual({ id: 'tree/a/1', evaluations: 100, bestError: null });
    reach(200, 7, 1);
    expect(watch.longRun).toEqual({ id: 'tree/a/1', evaluations: 200, bestError: 7 });
  }));

it('names a run that stands still, once', async () => {
  const warnings = await watching(({ reach }) => reach(100, 7, 600));
  expect(warnings).toEqual([expect.stringMatching(/^Run tree\/a\/1 has spent 10 s on one generation/)]);
});

it('learns that generations are slow', async () => {
  const warnings = await watching(({ reach }) => [100, 200, 300].map((count) => reach(count, 7, 15)));
  expect(warnings).toHaveLength(1);
});

it('names a run under which memory runs away', async () => {
  const warnings = await watching(({ reach, rss }) => {
    reach(100, 7, 1);
    rss.mockReturnValue(2 ** 30);
    reach(100, 7, 1);
  });
  expect(warnings).toEqual([expect.stringMatching(/^Run tree\/a\/1 .* grown by 1,024 MB/)]);
});
