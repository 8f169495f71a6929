/** Holm's adjustment of a family of p-values, in their given order. */
export function holm(ps: readonly number[]): number[] {
  const adjusted = [...ps];
  let highest = 0;
  for (const [rank, index] of [...ps.keys()].sort((x, y) => ps[x] - ps[y]).entries()) {
    highest = Math.max(highest, Math.min((ps.length - rank) * ps[index], 1));
    adjusted[index] = highest;
  }
  return adjusted;
}
