/** Error first, then length. The two are never blended. */
export interface Fitness {
  readonly error: number;
  readonly length: number;
}

/** Whether the first pair is strictly better. The evaluator has already turned NaN into Infinity. */
export function isBetter(error: number, length: number, otherError: number, otherLength: number): boolean {
  return error < otherError || (error === otherError && length < otherLength);
}
