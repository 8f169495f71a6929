import cliProgress from 'cli-progress';
import { formatCount } from '../../format.js';
import { warn } from './output.js';

export const CLEAR_LINE = '\r\x1b[K';
const { BarFormat, TimeFormat } = cliProgress.Format;

export interface Progress {
  /** `detail` says how the item at hand is going. */
  update(done: number, total: number, detail?: string): void;
  stop(): void;
}

/** News takes the bar's line, and the bar is drawn again below it. */
export function warnOverBar(news: string): void {
  warn(process.stderr.isTTY ? CLEAR_LINE + news : news);
}

/** A bar with the time left, on standard error and only where that is a terminal. */
export function progressBar(unit: string): Progress {
  if (!process.stderr.isTTY) return { update: () => {}, stop: () => {} };
  const bar = new cliProgress.SingleBar({
    format: (options, { progress, value, total, eta }, { detail }) =>
      [
        `${BarFormat(progress, options)} ${formatCount(value)}/${formatCount(total)} ${unit}`,
        // With no progress yet, the estimate is a word.
        Number.isFinite(eta) && value > 0 && `${TimeFormat(eta, options, 5)} left`,
        detail,
      ]
        .filter(Boolean)
        .join(', '),
    barCompleteChar: '█',
    barIncompleteChar: '░',
    barsize: 20,
    etaBuffer: 200,
    clearOnComplete: true,
    linewrap: true,
  });
  let shown: number | undefined;
  return {
    update(done, total, detail) {
      if (shown === undefined) bar.start(total, done, { detail });
      bar.setTotal(total);
      // The time left is estimated from the latest counts, so one that has not moved must not be given again.
      if (done === shown) bar.update({ detail });
      else bar.update(done, { detail });
      shown = done;
    },
    stop: () => bar.stop(),
  };
}

/** Shows a bar during some synchronous work. */
export function withProgress<Result>(unit: string, work: (update: Progress['update']) => Result): Result {
  const bar = progressBar(unit);
  try {
    return work(bar.update);
  } finally {
    bar.stop();
  }
}
