import { InputError } from '../../../errors.js';
import { formatCount, plural } from '../../../format.js';
import type { TargetRange } from '../deal/targets.js';
import { countSets, deckOf } from '../deck.js';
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

/** A rough guess from the job alone, so that what is refused does not depend on the machine. */
function estimatedSecondsPerSet(job: CensusJob): number {
  const [msForSix, growth] = costOf(job);
  return (msForSix * growth ** (job.size - 6)) / 1000;
}

/** Throws an InputError for a census that is empty, or too large to finish. */
export function checkCensus(job: CensusJob): void {
  const { rules, size } = job;
  const sets = countSets(rules, size);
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
  const hours = (sets * estimatedSecondsPerSet(job)) / 3600;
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
