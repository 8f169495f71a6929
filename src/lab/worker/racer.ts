import type { LiveRun } from '../../experiment/live-run.js';
import type { Run } from '../../experiment/records.js';
import { type Front, unbeaten } from '../../report/charts/front-chart.js';

interface Sample {
  evaluations: number;
  best: number | null;
  median: number | null;
}

/** Samples closer than this ratio would share a pixel on a logarithmic axis. */
const SAMPLE_SPACING = 1.015;

/** More dots would hide each other, and would slow the page. */
const MOST_DOTS = 500;

/** One algorithm's run, with what the charts need of its past. */
export class Racer {
  readonly live: LiveRun;
  readonly samples: Sample[] = [];
  /** Set once the run is over. */
  result: Run | undefined;
  private described: { at: number; best: unknown } | undefined;

  constructor(live: LiveRun) {
    this.live = live;
  }

  get hasBegun(): boolean {
    return this.samples.length > 0;
  }

  /** Describing a formula can cost more than a generation, so each best is described once. */
  get best(): unknown {
    const at = this.live.lastImprovement?.evaluation;
    if (this.result || at === undefined) return this.result?.best ?? null;
    if (this.described?.at !== at) this.described = { at, best: this.live.best };
    return this.described.best;
  }

  /** The latest generation's legal programs, thinned evenly, and the unbeaten among them all. */
  get population(): Pick<Front, 'points' | 'others'> {
    if (!this.hasBegun) return { points: [] };
    const { size, errors, lengths } = this.live.population;
    const members = Array.from({ length: size }, (_, at) => ({ error: errors[at], operations: lengths[at] }));
    const legal = members.filter(({ error }) => error < Infinity);
    const spacing = Math.ceil(legal.length / MOST_DOTS);
    return { points: unbeaten(legal), others: legal.filter((_, at) => at % spacing === 0) };
  }

  step(): void {
    const { live, samples } = this;
    live.step();
    const { evaluations, medianError } = live.sample();
    const [before, last] = [samples.at(-2), samples.at(-1)];
    if (before && last && last.evaluations < before.evaluations * SAMPLE_SPACING) samples.pop();
    samples.push({ evaluations, best: live.lastImprovement?.error ?? null, median: medianError });
    if (live.finished) this.result = live.result();
  }
}
