/**
 * The baseline for the solver and the census: one Set per subset of the tiles, holding every value that it
 * makes under the TV rules. `stopAt` ends the work at the first subset that makes that value.
 */
export function setTable(tiles: number[], stopAt = Number.NaN): Set<number>[] {
  const table = [new Set<number>()];
  for (let subset = 1; subset < 1 << tiles.length && !table[subset - 1].has(stopAt); subset++) {
    const values = new Set<number>();
    if ((subset & (subset - 1)) === 0) values.add(tiles[Math.log2(subset)]);
    for (let part = (subset - 1) & subset; part > (subset ^ part); part = (part - 1) & subset) {
      for (const one of table[part]) {
        for (const other of table[subset ^ part]) {
          const high = Math.max(one, other);
          const low = Math.min(one, other);
          values.add(high + low).add(high * low);
          if (high > low) values.add(high - low);
          if (high % low === 0) values.add(high / low);
        }
      }
    }
    table.push(values);
  }
  return table;
}

export function leastDistance(table: Set<number>[], target: number): number {
  if (table.some((values) => values.has(target))) return 0;
  let least = Infinity;
  for (const values of table) {
    for (const value of values) least = Math.min(least, Math.abs(value - target));
  }
  return least;
}
