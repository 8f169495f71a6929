import tychei from 'seedrandom/lib/tychei.js';

/** One seeded stream of random numbers. */
export class Random {
  private readonly generate: () => number;
  // Drawing ahead keeps the methods below small enough for the compiler to inline everywhere.
  private readonly drawn: Float64Array = new Float64Array(128);
  private unused: number = 0;

  constructor(seed: string) {
    this.generate = tychei(seed).int32;
  }

  /** Uniform in [0, 1), in steps of 2^-32. */
  fraction(): number {
    if (this.unused === 0) this.drawAhead();
    return this.drawn[--this.unused];
  }

  /** 32 random bits, as a signed integer. */
  readonly int32 = (): number => (this.fraction() * 2 ** 32) | 0;

  /** A whole number from 0 to `bound - 1`, for a bound up to 2^31. */
  below(bound: number): number {
    return (this.fraction() * bound) | 0;
  }

  /** Fills an array of even length as `below` would, faster. */
  fillBelow(target: Int32Array, bound: number): void {
    const { generate } = this;
    // 32 bits are plenty for two small numbers: the second comes from what the first leaves over.
    const reusesBits = bound <= 1024;
    for (let index = 0; index < target.length; index += 2) {
      const scaled = (generate() >>> 0) * 2 ** -32 * bound;
      const first = scaled | 0;
      target[index] = first;
      target[index + 1] = (reusesBits ? scaled - first : (generate() >>> 0) * 2 ** -32) * bound;
    }
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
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

  /** One step of a shuffle: moves one of the items from position `drawn` on to that position, and gives it. */
  drawFrom(items: Int32Array, drawn: number): number {
    const other = drawn + this.below(items.length - drawn);
    const item = items[other];
    items[other] = items[drawn];
    items[drawn] = item;
    return item;
  }

  private drawAhead(): void {
    const { drawn, generate } = this;
    for (let index = 0; index < drawn.length; index++) drawn[index] = (generate() >>> 0) * 2 ** -32;
    this.unused = drawn.length;
  }
}
