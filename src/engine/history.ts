/** A new best program. The first evaluation is number 1, and the first generation number 0. */
export type Improvement = [evaluation: number, generation: number, error: number, length: number];

/** A generation's population. Errors are null where they are those of illegal programs. */
export type GenerationSample = [
  generation: number,
  evaluations: number,
  bestError: number | null,
  medianError: number | null,
  /** Mean genes per genome, dead code included. */
  size: number,
  /** Mean operations in the answers of the legal programs. */
  length: number | null,
  /** Distinct behaviours as a share of the population. */
  diversity: number,
  illegalShare: number,
];

/** Both lists are thinned to a bounded length, and keep their first and last rows. */
export interface History {
  improvements: Improvement[];
  generations: GenerationSample[];
}

const MAX_IMPROVEMENTS = 32;
const MAX_SAMPLES = 28;

/** Drops the inner row that is closest to its successor on a logarithmic axis, where it is least missed. */
function dropClosest(rows: (readonly [number, ...unknown[]])[]): void {
  const gapAfter = (index: number): number => rows[index + 1][0] / rows[index][0];
  let closest = 1;
  for (let index = 2; index < rows.length - 1; index++)
    if (gapAfter(index) < gapAfter(closest)) closest = index;
  rows.splice(closest, 1);
}

export function recordImprovement(improvements: Improvement[], improvement: Improvement): void {
  improvements.push(improvement);
  if (improvements.length > MAX_IMPROVEMENTS) dropClosest(improvements);
}

export function recordSample(samples: GenerationSample[], sample: GenerationSample): void {
  samples.push(sample);
  if (samples.length > MAX_SAMPLES) dropClosest(samples);
}

/** Generations are sampled on one widening grid, so that runs of any length line up. */
export function nextSampledGeneration(generation: number): number {
  return generation < 8 ? generation + 1 : Math.round(generation * 1.3);
}
