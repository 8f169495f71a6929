/** Vargha and Delaney's A12 of two sorted samples of costs: the chance that `a` is lower, a tie counting half. */
export function a12(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let doubleLosses = 0;
  for (let i = 0, below = 0, notAbove = 0; i < a.length; i++) {
    while (below < b.length && b[below] < a[i]) below++;
    while (notAbove < b.length && b[notAbove] <= a[i]) notAbove++;
    doubleLosses += below + notAbove;
  }
  const doublePairs = 2 * a.length * b.length;
  return (doublePairs - doubleLosses) / doublePairs;
}
