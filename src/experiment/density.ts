import { DEFAULT_WORK, MOST_WORK } from '../exact/reach.js';
import { type Density, densityOf } from '../exact/space.js';
import { problemKindOf } from '../problems/kinds.js';
import type { Attachments, ProblemSettings } from '../problems/problem.js';
import type { Experiment, InstanceRecord } from './records.js';

/** Unasked, few instances are counted, each with the work of some runs, and at most twice what a TV round needs. */
const UNASKED = { instances: 20, workPerEvaluation: 5000, work: 5e7 };

/** What counting one instance's solutions may cost. */
export function densityWorkOf({ density, problem, budget }: Experiment, instances: number): number {
  if (density) return typeof problem.exact === 'object' ? MOST_WORK : DEFAULT_WORK;
  if (density === false || instances > UNASKED.instances) return 0;
  return Math.min(UNASKED.work, UNASKED.workPerEvaluation * (budget.evaluations ?? Infinity));
}

/**
 * How many programs reach the goal, of those that the proof covers: all of a puzzle's, and elsewhere, since
 * programs have no end, those no longer than the shortest solution.
 */
export function densityIn(
  problem: ProblemSettings,
  { instance, goal, provenUpTo, provenAmong }: InstanceRecord,
  attachments: Attachments,
  work: number,
): Density | undefined {
  if (work === 0 || goal.error === null || goal.length === null || provenUpTo === undefined || provenAmong)
    return;
  const space = problemKindOf(problem).space?.(problem, instance, attachments);
  return typeof space === 'object' ? densityOf(space, goal.error, provenUpTo, work) : undefined;
}
