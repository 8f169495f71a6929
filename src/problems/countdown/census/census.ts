import { groups, sum } from 'd3-array';
import type { TargetRange } from '../deal/targets.js';
import { deckOf, LARGE_TILES } from '../deck.js';
import type { Rules } from '../rules.js';
import { type CensusJob, countTargets } from './job.js';
import type { SetResult, Survey } from './survey.js';

const HARDEST_SHOWN = 10;

export interface Counts {
  sets: number;
  puzzles: number;
  solvable: number;
}

interface TargetResult {
  target: number;
  /** Sets that reach it. */
  solvable: number;
}

/** What `census --json` prints. */
export interface Census extends Counts {
  /** Sets that reach at least one target. */
  solvableSets: number;
  equations?: number;
  levels?: number;
  rules: Rules;
  size: number;
  targets: TargetRange;
  /** Only for TV tiles. */
  byLargeTiles?: ({ large: number } & Counts)[];
  hardestTargets: TargetResult[];
  byTarget: TargetResult[];
  /** The sets that reach every target. */
  completeSets: number[][];
}

export function mergeSurveys(earlier: Survey, later: Survey): Survey {
  return {
    sets: earlier.sets.concat(later.sets),
    byTarget: earlier.byTarget.map((count, offset) => count + later.byTarget[offset]),
  };
}

export function censusOf(job: CensusJob, { sets, byTarget: reachedBy }: Survey): Census {
  const { rules, size, targets } = job;
  const countsOf = (some: SetResult[]): Counts => ({
    sets: some.length,
    puzzles: some.length * countTargets(job),
    solvable: sum(some, (set) => set.solvable),
  });
  const isLarge = (number: number): boolean => LARGE_TILES.includes(number);
  const byLargeTiles = groups(sets, ({ numbers }) => numbers.filter(isLarge).length)
    .map(([large, some]) => ({ large, ...countsOf(some) }))
    .sort((a, b) => a.large - b.large);
  const byTarget = Array.from(reachedBy, (solvable, offset) => ({
    target: targets.first + offset,
    solvable,
  }));
  return {
    ...countsOf(sets),
    solvableSets: sets.filter((set) => set.solvable > 0).length,
    ...(job.countEquations && {
      equations: sum(sets, (set) => set.equations),
      levels: sum(sets, (set) => set.levels),
    }),
    rules,
    size,
    targets,
    ...(deckOf(rules).faces.some(isLarge) && { byLargeTiles }),
    hardestTargets: byTarget.toSorted((a, b) => a.solvable - b.solvable).slice(0, HARDEST_SHOWN),
    byTarget,
    completeSets: sets.filter((set) => set.solvable === byTarget.length).map((set) => set.numbers),
  };
}
