import tychei from 'seedrandom/lib/tychei.js';

const UNIT = 2 ** -31;

/** One seeded stream of random numbers. */
export class Random {
  /** 32 random bits, as a signed integer. */
  readonly int32: () => number;

  constructor(seed: string) {
    this.int32 = tychei(seed).int32;
  }

  /** Uniform in [0, 1), in steps of 2^-31. */
  fraction(): number {
    return (this.int32() >>> 1) * UNIT;
  }

  /** A whole number from 0 to `bound - 1`, for a bound up to 2^31. */
  below(bound: number): number {
    return ((this.int32() >>> 1) * UNIT * bound) | 0;
  }

  chance(probability: number): boolean {
    return (this.int32() >>> 1) * UNIT < probability;
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.below(items.length)];
  }

  /** A position, drawn in proportion to weights that are given as their running totals. */
  weighted(cumulative: ArrayLike<number>): number {
    let high = cumulative.length - 1;
    const drawn = this.fraction() * cumulative[high];
    let low = 0;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (cumulative[middle] > drawn) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** Shuffles in place. */
  shuffle<Item>(items: Item[]): Item[] {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [items[last], items[other]] = [items[other], items[last]];
    }
    return items;
  }
}
