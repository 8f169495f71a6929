/** Whole numbers from 1 to `end`, evenly spread on a logarithmic axis. */
export function logGrid(end: number, pointsPerDecade: number): number[] {
  const points = new Set<number>();
  for (let step = 0; 10 ** (step / pointsPerDecade) < end; step++) {
    points.add(Math.round(10 ** (step / pointsPerDecade)));
  }
  return [...points.add(end)];
}
