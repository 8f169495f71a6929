/** Equal values among two samples. */
export interface TieGroup {
  size: number;
  /** How many of them are from the first sample. */
  fromFirst: number;
  /** Twice their mean rank, which is whole. The lowest value has rank 1. */
  doubleRank: number;
}

/** Ranks two sorted samples together, lowest first. */
export function tieGroups(first: ArrayLike<number>, second: ArrayLike<number>): TieGroup[] {
  const groups: TieGroup[] = [];
  for (let i = 0, j = 0; i < first.length || j < second.length; ) {
    const value = j === second.length || first[i] < second[j] ? first[i] : second[j];
    const firstBelow = i;
    const below = i + j;
    while (i < first.length && first[i] === value) i++;
    while (j < second.length && second[j] === value) j++;
    const size = i + j - below;
    if (size === 0) throw new RangeError('NaN has no rank.');
    groups.push({ size, fromFirst: i - firstBelow, doubleRank: 2 * below + size + 1 });
  }
  return groups;
}

/** Twice the sum of the first sample's ranks. */
export function doubleRankSum(groups: TieGroup[]): number {
  return groups.reduce((sum, { fromFirst, doubleRank }) => sum + fromFirst * doubleRank, 0);
}

/** The sum of t³ - t over the ties, by which they narrow a rank sum's spread. */
export function tieTerm(groups: TieGroup[]): number {
  return groups.reduce((sum, { size }) => sum + size ** 3 - size, 0);
}
