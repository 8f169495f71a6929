import { plural } from '../../format.js';
import type { GroundTruth, SolverCost } from '../../problems/problem.js';

const METHOD_NAMES = new Map([
  ['bfs', 'the BFS reference'],
  ['fast', 'the fast method'],
]);

/** Whether the exact solver stopped at some length, so that a longer program may be better than its best. */
export function isBounded({ optimum, solver, provenUpTo }: GroundTruth): boolean {
  return solver !== null && provenUpTo !== undefined && optimum === null;
}

/** The operations at which the proof stops short, or null where it does not. */
export function boundOf(truth: GroundTruth): number | null {
  return isBounded(truth) ? (truth.provenUpTo as number) : null;
}

/** Whether the exact solver has proven that nothing of any length is better than its answer. */
export function isSettled(truth: GroundTruth): boolean {
  return truth.solver !== null && !isBounded(truth);
}

/** Most problems have one method, and so had all in the first release. */
export function solverCostsOf({ solver, solvers }: GroundTruth): SolverCost[] {
  return solvers ?? (solver ? [solver] : []);
}

export function provenUpToText(operations: number): string {
  return `proven up to ${plural(operations, 'operation')}`;
}

export function methodName(method: string): string {
  return METHOD_NAMES.get(method) ?? `the ${method} method`;
}
