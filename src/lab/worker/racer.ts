import type { LiveRun } from '../../experiment/live-run.js';
import type { Run } from '../../experiment/records.js';
import type { FrontPoint } from '../../report/charts/front-chart.js';

interface Sample {
  evaluations: number;
  best: number | null;
  median: number | null;
}

/** Samples closer than this ratio would share a pixel on a logarithmic axis. */
const SAMPLE_SPACING = 1.015;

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

  /** The legal programs of the latest generation. */
  get population(): FrontPoint[] {
    if (!this.hasBegun) return [];
    const { size, errors, lengths } = this.live.population;
    const members = Array.from({ length: size }, (_, at) => ({ error: errors[at], operations: lengths[at] }));
    return members.filter(({ error }) => error < Infinity);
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
