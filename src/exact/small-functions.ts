/** Gives the truth table, of up to 16 rows, that a function has once its inputs change places. */
export type Renaming = (table: number) => number;

function ordersOf(items: number[]): number[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((item, index) => ordersOf(items.toSpliced(index, 1)).map((rest) => [item, ...rest]));
}

/** Moves bit i of a word to `places[i]`. */
function moveBits(word: number, places: number[]): number {
  return places.reduce((moved, place, bit) => moved | (((word >> bit) & 1) << place), 0);
}

export function renamingsOf(inputs: number): Renaming[] {
  const upTo = (length: number): number[] => Array.from({ length }, (_, index) => index);
  return ordersOf(upTo(inputs)).map((order) => {
    const rows = upTo(2 ** inputs).map((row) => moveBits(row, order));
    const low = Int32Array.from(upTo(256), (byte) => moveBits(byte, rows));
    const high = Int32Array.from(upTo(256), (byte) => moveBits(byte << 8, rows));
    return (table) => low[table & 255] | high[table >> 8];
  });
}

/** The least truth table of each family of renamings. */
export function familiesOf(functions: number, renamings: Renaming[]): number[] {
  const isCounted = new Uint8Array(functions);
  const families: number[] = [];
  for (let table = 0; table < functions; table++) {
    if (isCounted[table] === 1) continue;
    families.push(table);
    for (const rename of renamings) isCounted[rename(table)] = 1;
  }
  return families;
}

/** Every set of rows as a mask, the smallest sets first, and by n how many have fewer than n rows. */
export function flipsOf(rows: number): { masks: Int32Array; fewerThan: number[] } {
  const bySize: number[][] = Array.from({ length: rows + 1 }, () => []);
  const sizes = new Uint8Array(2 ** rows);
  for (let mask = 0; mask < 2 ** rows; mask++) {
    sizes[mask] = sizes[mask >> 1] + (mask & 1);
    bySize[sizes[mask]].push(mask);
  }
  const masks = new Int32Array(2 ** rows);
  const fewerThan = [0];
  for (const [size, sets] of bySize.entries()) {
    masks.set(sets, fewerThan[size]);
    fewerThan.push(fewerThan[size] + sets.length);
  }
  return { masks, fewerThan };
}
