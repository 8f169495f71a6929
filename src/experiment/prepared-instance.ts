import type { Task } from '../engine/task.js';
import { problemKindOf } from '../problems/kinds.js';
import type { Attachments, Instance, ProblemSettings, TuningOf } from '../problems/problem.js';
import type { InstanceRecord } from './records.js';

/** One instance of a problem, ready for a run outside any experiment. */
export interface PreparedInstance<Best = unknown> {
  problem: ProblemSettings;
  task: Task<Best>;
  /** Asked last, since a proof takes time and the options may be wrong. */
  truth(): InstanceRecord;
  tuning: TuningOf;
}

export function prepareInstance(
  { settings, instance }: { settings: ProblemSettings; instance: Instance },
  attachments: Attachments = new Map(),
): PreparedInstance {
  const kind = problemKindOf(settings);
  return {
    problem: settings,
    task: kind.task(settings, instance, attachments),
    truth: () => ({ instance, ...kind.groundTruth(settings, instance, attachments) }),
    tuning: (representation) => kind.tuning?.(kind.writeOut(settings, [instance]), representation),
  };
}
