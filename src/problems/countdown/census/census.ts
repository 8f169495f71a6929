import { groups, sum } from 'd3-array';
import { InputError } from '../../../errors.js';
import { formatCount, plural } from '../../../format.js';
import type { TargetRange } from '../deal/draw.js';
import { countDraws, deckOf, LARGE_TILES } from '../deck.js';
import { allowsAnyShape, checkSize, lowestValue, type Rules } from '../rules.js';
import { fitsLimit } from '../solver/limits.js';

/** Every set of `size` numbers from the rules' deck, against every target. */
export interface CensusJob {
  rules: Rules;
  size: number;
  targets: TargetRange;
  countEquations: boolean;
}

const MAX_CENSUS_TARGETS = 100_000;
const MAX_CENSUS_HOURS = 1;

export function countTargets({ targets }: CensusJob): number {
  return targets.last - targets.first + 1;
}

/** Whether the values of a set follow from its subsets' values alone, and are whole and not negative. */
export function sharesTables({ rules, countEquations }: CensusJob): boolean {
  return allowsAnyShape(rules) && lowestValue(rules) >= 0 && !countEquations;
}

/** Measured on one core: milliseconds for a set of six, and the factor that each further number brings. */
type Cost = [msForSix: number, growth: number];

function costOf(job: CensusJob): Cost {
  const { rules } = job;
  const targets = countTargets(job);
  const fewShapes = rules.keepOrder || rules.eachOperatorOnce;
  const fractions = rules.values === 'rational';
  if (sharesTables(job)) return [0.5 + targets / 40_000, 15];
  // Counting, and fractions, take a search for each target; the rest find all targets in one.
  if (job.countEquations) return fewShapes ? [0.25 * targets, 5] : [(fractions ? 10 : 3) * targets, 12];
  if (fractions) return fewShapes ? [(rules.keepOrder ? 0.1 : 0.5) * targets, 4] : [3 * targets, 9];
  return fewShapes ? [2, 4] : [30, 8];
}

/** Throws an InputError for a census that is empty, or too large to finish. */
export function checkCensus(job: CensusJob): void {
  const { rules, size } = job;
  const sets = countDraws(deckOf(rules).copies, size, false);
  if (sets === 0) throw new InputError(`The deck has too few tiles for a set of ${size}.`);
  checkSize(size, rules);
  const targets = countTargets(job);
  const tooLarge = (cause: string): InputError =>
    new InputError(
      `This census is too large: ${plural(sets, 'set')} against ${plural(targets, 'target')} make ` +
        `${plural(sets * targets, 'puzzle')}, ${cause}. Lower --size or narrow --targets, or sample with deal.`,
    );
  if (targets > MAX_CENSUS_TARGETS)
    throw tooLarge(`and the limit is ${formatCount(MAX_CENSUS_TARGETS)} targets`);
  if (!fitsLimit(largestSet(job), rules, job.countEquations ? 'all' : 'fast')) {
    throw tooLarge("each past the exact solver's limit");
  }
  // A rough guess from the job alone, so that what is refused does not depend on the machine.
  const [msForSix, growth] = costOf(job);
  const hours = (sets * msForSix * growth ** (size - 6)) / 3_600_000;
  if (hours > MAX_CENSUS_HOURS) {
    throw tooLarge(
      `about ${plural(Math.ceil(hours), 'hour')} of work where the limit is ${MAX_CENSUS_HOURS}`,
    );
  }
}

function largestSet({ rules, size }: CensusJob): number[] {
  const { faces, copies } = deckOf(rules);
  return faces.flatMap((face, index) => Array<number>(Math.min(copies[index], size)).fill(face)).slice(-size);
}

const HARDEST_SHOWN = 10;

export interface SetResult {
  numbers: number[];
  /** Targets that the set reaches. */
  solvable: number;
  /** Trees that make a target, and pairs of a target and a multiset of operators that does; if counted. */
  equations?: number;
  levels?: number;
}

export interface Survey {
  sets: SetResult[];
  /** For each target in order, how many of these sets reach it. */
  byTarget: Int32Array;
}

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
