import { SingleBar } from 'cli-progress';
import { formatCount } from '../format.js';

export interface Progress {
  update(done: number, total: number): void;
  stop(): void;
}

/** A bar with the time left, on standard error and only where that is a terminal. */
export function progressBar(unit: string): Progress {
  if (!process.stderr.isTTY) return { update: () => {}, stop: () => {} };
  const bar = new SingleBar({
    format: `{bar} {value}/{total} ${unit}, {eta_formatted} left`,
    formatValue: (value, _options, type) =>
      type === 'value' || type === 'total' ? formatCount(value) : String(value),
    barCompleteChar: '█',
    barIncompleteChar: '░',
    barsize: 30,
    etaBuffer: 200,
    clearOnComplete: true,
    linewrap: true,
  });
  let started = false;
  return {
    update(done, total) {
      if (!started) bar.start(total, done);
      started = true;
      bar.setTotal(total);
      bar.update(done);
    },
    stop: () => bar.stop(),
  };
}
