/** A new best program. The first evaluation is number 1, and the first generation number 0. */
export interface Improvement {
  evaluation: number;
  generation: number;
  error: number;
  length: number;
}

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

/** Past `limit`, drops the inner row that is closest to its successor on a logarithmic axis. */
function addThinning<Row extends readonly [number, ...unknown[]]>(
  rows: Row[],
  row: Row,
  limit: number,
): void {
  if (rows.push(row) <= limit) return;
  const gapAfter = (index: number): number => rows[index + 1][0] / rows[index][0];
  let closest = 1;
  for (let index = 2; index < rows.length - 1; index++)
    if (gapAfter(index) < gapAfter(closest)) closest = index;
  rows.splice(closest, 1);
}

export function recordImprovement({ improvements }: History, improvement: Improvement): void {
  const { evaluation, generation, error, length } = improvement;
  addThinning(improvements, [evaluation, generation, error, length], MAX_IMPROVEMENTS);
}

export function recordSample({ generations }: History, sample: GenerationSample): void {
  const { generation, evaluations, bestError, medianError, size, length, diversity, illegalShare } = sample;
  addThinning(
    generations,
    [generation, evaluations, bestError, medianError, size, length, diversity, illegalShare],
    MAX_SAMPLES,
  );
}

/** Generations are sampled on one widening grid, so that runs of any length line up. */
export function nextSampledGeneration(generation: number): number {
  return generation < 8 ? generation + 1 : Math.round(generation * 1.3);
}
