import { plural } from '../../format.js';
import type { Log } from './connection.js';
import type { WorkerEntry } from './directory.js';

/** Workers that are already there need this long to answer. */
const GRACE_MS = 1500;

/** The coordinator's view of its workers. It tells the user of every change. */
export class Roster {
  threads = 0;
  private known: ReadonlyMap<string, WorkerEntry> = new Map();
  private aloneSince: number | undefined;
  private saidWaiting = false;

  constructor(
    private readonly redisLabel: string,
    private readonly log: Log,
  ) {}

  update(workers: ReadonlyMap<string, WorkerEntry>): void {
    for (const [id, { name, threads, refusal }] of workers) {
      if (this.known.has(id)) continue;
      const news = refusal ? `refuses the work: ${refusal}` : `joined with ${plural(threads, 'thread')}`;
      this.log(`Worker ${name} ${news}.`);
    }
    for (const [id, { name, refusal }] of this.known) {
      if (!workers.has(id) && !refusal) this.log(`Worker ${name} left.`);
    }
    this.known = workers;
    this.threads = [...workers.values()].reduce(
      (sum, { threads, refusal }) => sum + (refusal ? 0 : threads),
      0,
    );
    this.sayIfWaiting();
  }

  private sayIfWaiting(): void {
    if (this.threads > 0) {
      this.aloneSince = undefined;
      this.saidWaiting = false;
      return;
    }
    this.aloneSince ??= performance.now();
    if (this.saidWaiting || performance.now() - this.aloneSince < GRACE_MS) return;
    this.saidWaiting = true;
    this.log(`Waiting for workers on ${this.redisLabel}. Start one with: countdown-gp worker --queue URL`);
  }
}
