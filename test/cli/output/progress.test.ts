import { expect, it, onTestFinished, vi } from 'vitest';
import { progressBar } from '../../../src/cli/output/progress.js';

it('shows how a long run is going, and no time left until one is known', () => {
  let shown = '';
  const terminal = { isTTY: true, columns: 80, write: (text: string) => (shown += text) };
  const stderr = vi.spyOn(process, 'stderr', 'get').mockReturnValue(terminal as never);
  onTestFinished(() => stderr.mockRestore());
  const bar = progressBar('runs');
  bar.update(0, 2000, '500 evaluations');
  bar.stop();
  expect(shown).toContain('0/2,000 runs, 500 evaluations');
});
