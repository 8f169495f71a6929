import cliProgress from 'cli-progress';
import { formatCount } from '../../format.js';

export interface Progress {
  update(done: number, total: number): void;
  stop(): void;
}

/** A bar with the time left, on standard error and only where that is a terminal. */
export function progressBar(unit: string): Progress {
  if (!process.stderr.isTTY) return { update: () => {}, stop: () => {} };
  const bar = new cliProgress.SingleBar({
    format: `{bar} {value}/{total} ${unit}, {eta_formatted} left`,
    formatValue: (value, _options, type) =>
      type === 'value' || type === 'total' ? formatCount(value) : String(value),
    // With no progress yet, the estimate is a word, of which the library would print "LLs".
    formatTime: (seconds, options, step) =>
      Number.isFinite(seconds) ? cliProgress.Format.TimeFormat(seconds, options, step) : '?',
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
