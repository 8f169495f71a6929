// Fitness is a pair: error first, then length. The two are never blended.

/**
 * 1 if the first pair is strictly better, else 0. It has no branch, since a tournament's would be
 * mispredicted half the time. The evaluator has already turned NaN into Infinity.
 */
export function beats(error: number, length: number, otherError: number, otherLength: number): number {
  return +(error < otherError) | (+(error === otherError) & +(length < otherLength));
}

export function isBetter(error: number, length: number, otherError: number, otherLength: number): boolean {
  return beats(error, length, otherError, otherLength) === 1;
}
