import { expect, it, vi } from 'vitest';
import { checkSummaryFits } from '../../../src/node/runners/summary-memory.js';
import { openResults } from '../../../src/node/store/results.js';

const heap = vi.hoisted(() => ({ heap_size_limit: 0 }));
vi.mock('node:v8', () => ({ getHeapStatistics: () => heap }));

it('refuses a summary by the runs that are stored, not by those planned', async () => {
  const stored = await openResults('test/fixtures/format-1/results');
  const unfinished = { ...stored, experiment: { ...stored.experiment, repeats: 1e6 } };
  heap.heap_size_limit = 1e6;
  await expect(checkSummaryFits(unfinished)).resolves.toBeUndefined();
  heap.heap_size_limit = 1e4;
  await expect(checkSummaryFits(unfinished)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining('The summary of 16 runs needs'),
  });
});
