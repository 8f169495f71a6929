import type { Cost, Enumerator } from './enumerator.js';
import { type Cells, isLongest, OutOfRoom, type Target } from './language.js';
import { beyondReach, checkReach, DEFAULT_WORK, reachOf } from './reach.js';
import type { Match } from './table.js';

export interface Question<Outputs extends Cells> {
  /** The first judges a program as it is. Any others put something around it. */
  targets: readonly Target<Outputs>[];
  /** Without it, the proof goes as far as the default work allows. One that is out of reach is an InputError. */
  maxOperations?: number;
  /** Replaces the default work. */
  work?: number;
  /** The proof ends with the first length that has an error of this or less. Default: 0. */
  enough?: number;
  /** By how much an error must fall to count as falling, where rounding alone can lower it a little. */
  margin?(error: number): number;
  /** The error to beat, where some answer is known beforehand. */
  ceiling?: number;
}

export interface Proven extends Match {
  /** With those of the target around the program. */
  operations: number;
}

export interface Proof extends Cost {
  /** The best program at each length where the error falls, shortest first. */
  front: Proven[];
  /** The count of operations up to which the front is complete; -1 where nothing is proven. */
  upTo: number;
  /** No longer program does better than the last of the front. */
  settled: boolean;
}

/**
 * The front of error against length. Questions may share an enumerator. The answer does not depend on which
 * came before, and its cost includes the levels that it needed, whichever question stored them.
 */
export function prove<Outputs extends Cells>(
  enumerator: Enumerator<Outputs>,
  question: Question<Outputs>,
): Proof {
  const { targets, enough = 0, margin = () => 0, ceiling = Infinity, work = DEFAULT_WORK } = question;
  const { language, counts, costs, table } = enumerator;
  const maxOperations = question.maxOperations ?? (table.hasRoomForAll ? Infinity : undefined);
  if (maxOperations !== undefined && !table.hasRoomForAll) checkReach(enumerator, maxOperations);
  const proof: Proof = { front: [], upTo: -1, settled: false, expressions: 0, ms: 0 };
  const mostAround = Math.max(...targets.map(({ around }) => around?.operations ?? 0));
  let bar = ceiling < Infinity ? ceiling - margin(ceiling) : ceiling;
  /** The last level of the language, once it is known. */
  let end = Infinity;

  function note(match: Match | undefined, operations: number): void {
    if (match === undefined) return;
    if (proof.front.at(-1)?.operations === operations) proof.front.pop();
    proof.front.push({ ...match, operations });
    proof.settled = match.error <= enough;
    bar = match.error - margin(match.error);
  }

  function judgeLevel(operations: number, isStored: boolean): void {
    const start = performance.now();
    if (!isStored) {
      const isUnbeatable = (error: number): boolean => error <= margin(error);
      const { best, expressions } = enumerator.closestUnstored(operations, targets[0], bar, isUnbeatable);
      proof.expressions += expressions;
      note(best, operations);
    }
    for (const target of targets) {
      const level = operations - (target.around?.operations ?? 0);
      if (proof.settled || level < 0 || level > end || (level === operations && !isStored)) continue;
      note(enumerator.closestAt(level, target, bar), operations);
    }
    proof.ms += performance.now() - start;
    proof.upTo = operations;
    proof.settled ||= operations >= end + mostAround || isLongest(language, operations);
  }

  for (let operations = 0; !proof.settled; operations++) {
    const reach =
      maxOperations ?? (operations > end ? Infinity : reachOf(language, counts.slice(0, operations), work));
    if (operations > reach) break;
    if (operations > end) {
      judgeLevel(operations, true);
      continue;
    }
    // A level is stored for the sake of the next. Leaves always are, and so is what a direct table finds.
    const isWanted =
      (operations < reach && !isLongest(language, operations)) || operations === 0 || table.hasRoomForAll;
    if (isWanted && (operations < counts.length || enumerator.grow())) {
      proof.expressions += costs[operations].expressions;
      proof.ms += costs[operations].ms;
      if (operations === enumerator.lastLevel) end = operations;
      judgeLevel(operations, true);
      continue;
    }
    try {
      if (operations > 0) judgeLevel(operations, false);
    } catch (error) {
      if (!(error instanceof OutOfRoom)) throw error;
    }
    if (!proof.settled && proof.upTo < (maxOperations ?? -1)) throw beyondReach(reach, proof.upTo);
    break;
  }
  return proof;
}
