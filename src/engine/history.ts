import { quickselect } from 'd3-array';
import type { Improvement } from './evaluator.js';
import type { PopulationTable } from './population.js';

/** A generation's population. Errors are null where they are those of illegal programs. */
export interface GenerationSample {
  generation: number;
  evaluations: number;
  bestError: number | null;
  medianError: number | null;
  /** Mean genes per genome, dead code included. */
  size: number;
  /** Mean operations in the answers of the legal programs. */
  length: number | null;
  /** Distinct behaviours as a share of the population. */
  diversity: number;
  illegalShare: number;
}

// A stored run holds both as rows, since their keys would triple its size.
export type ImprovementRow = [evaluation: number, generation: number, error: number, length: number];
export type SampleRow = [
  generation: number,
  evaluations: number,
  bestError: number | null,
  medianError: number | null,
  size: number,
  length: number | null,
  diversity: number,
  illegalShare: number,
];

/** Both lists are thinned to a bounded length, and keep their first and last rows. */
export interface History {
  improvements: ImprovementRow[];
  generations: SampleRow[];
}

const MAX_IMPROVEMENTS = 32;
const MAX_SAMPLES = 28;
/** A run of at most this many generations keeps a sample of each. A sample costs an eighth of a quick generation. */
export const SHORT_RUN = 64;

/** Past `limit`, drops the inner row that is closest to its successor on a logarithmic axis. */
export function addThinning<Row>(rows: Row[], row: Row, limit: number, timeOf: (row: Row) => number): void {
  if (rows.push(row) <= limit) return;
  const gapAfter = (index: number): number => timeOf(rows[index + 1]) / timeOf(rows[index]);
  let closest = 1;
  for (let index = 2; index < rows.length - 1; index++)
    if (gapAfter(index) < gapAfter(closest)) closest = index;
  rows.splice(closest, 1);
}

export function recordImprovement({ improvements }: History, improvement: Improvement): void {
  const { evaluation, generation, error, length } = improvement;
  addThinning(improvements, [evaluation, generation, error, length], MAX_IMPROVEMENTS, ([time]) => time);
}

export function recordSample(history: History, sample: GenerationSample): void {
  const { generation, evaluations, bestError, medianError, size, length, diversity, illegalShare } = sample;
  const isShort = generation <= SHORT_RUN;
  if (!isShort && history.generations.length > MAX_SAMPLES)
    history.generations = history.generations.filter(([time]) => nextOnGrid(time - 1) === time);
  addThinning<SampleRow>(
    history.generations,
    [generation, evaluations, bestError, medianError, size, length, diversity, illegalShare],
    isShort ? Infinity : MAX_SAMPLES,
    ([time]) => time,
  );
}

/** Long runs are sampled on one widening grid, so that they line up whatever their lengths. */
function nextOnGrid(generation: number): number {
  let next = 0;
  while (next <= generation) next = next < 8 ? next + 1 : Math.round(next * 1.3);
  return next;
}

export function nextSampledGeneration(generation: number): number {
  return generation < SHORT_RUN ? generation + 1 : nextOnGrid(generation);
}

// Samples feed charts, and full precision would double the size of a stored run.
function rounded(value: number, digits: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(digits));
}

export function sampleOf(
  population: PopulationTable,
  generation: number,
  evaluations: number,
): GenerationSample {
  const { size, errors, lengths, genomes } = population;
  const legalErrors = new Float64Array(size);
  let legal = 0;
  let best = Infinity;
  let genes = 0;
  let operations = 0;
  for (let index = 0; index < size; index++) {
    genes += genomes[index].length;
    const error = errors[index];
    if (error === Infinity) continue;
    legalErrors[legal++] = error;
    if (error < best) best = error;
    operations += lengths[index];
  }
  // A user's search may end with its population cleared.
  const members = Math.max(1, size);
  const middle = (members - 1) >> 1;
  return {
    generation,
    evaluations,
    bestError: legal > 0 ? rounded(best, 5) : null,
    medianError: legal > middle ? rounded(quickselect(legalErrors, middle, 0, legal - 1)[middle], 5) : null,
    size: rounded(genes / members, 3),
    length: legal > 0 ? rounded(operations / legal, 3) : null,
    diversity: rounded(population.findDuplicates().distinct / members, 2),
    illegalShare: rounded((size - legal) / members, 2),
  };
}
