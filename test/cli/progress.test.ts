import { expect, it, onTestFinished, vi } from 'vitest';
import { progressBar } from '../../src/cli/output/progress.js';

it('shows an unknown time left as a question mark', () => {
  let shown = '';
  const terminal = { isTTY: true, columns: 80, write: (text: string) => (shown += text) };
  const stderr = vi.spyOn(process, 'stderr', 'get').mockReturnValue(terminal as never);
  onTestFinished(() => stderr.mockRestore());
  const bar = progressBar('runs');
  bar.update(5, 2000);
  bar.stop();
  expect(shown).toContain('5/2,000 runs, ? left');
});
