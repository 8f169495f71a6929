import { problemKindOf } from '../problems/kinds.js';
import type { Attachments } from '../problems/problem.js';
import { LiveRun, type LiveRunOptions } from './live-run.js';
import type { Run, RunJob } from './records.js';

export function startRun(job: RunJob, attachments: Attachments, options?: LiveRunOptions): LiveRun {
  const task = problemKindOf(job.problem).task(job.problem, job.truth.instance, attachments);
  return new LiveRun(job, task, attachments, options);
}

/** The one function behind threads, shards and the queue: the same job always gives the same run. */
export function runOne(
  job: RunJob,
  attachments: Attachments,
  afterGeneration?: (live: LiveRun) => void,
): Run {
  const run = startRun(job, attachments);
  while (!run.finished) {
    run.step();
    afterGeneration?.(run);
  }
  return run.result();
}
