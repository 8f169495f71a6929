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

/** Whether its shortest solution is proven among all programs, as a density needs. */
export function isCountable({ goal, provenUpTo, provenAmong }: InstanceRecord): boolean {
  return goal.length !== null && provenUpTo !== undefined && !provenAmong;
}

/**
 * How many programs reach the goal, of those that the proof covers: all of a puzzle's, and elsewhere, since
 * programs have no end, those no longer than the shortest solution.
 */
export function densityIn(
  problem: ProblemSettings,
  truth: InstanceRecord,
  attachments: Attachments,
  work: number,
): Density | undefined {
  if (work === 0 || !isCountable(truth)) return undefined;
  const space = problemKindOf(problem).space?.(problem, truth.instance, attachments);
  const upTo = (problem.type === 'countdown' ? truth.provenUpTo : truth.goal.length) as number;
  return typeof space === 'object' ? densityOf(space, truth.goal.error as number, upTo, work) : undefined;
}
