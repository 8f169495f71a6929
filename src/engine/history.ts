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
