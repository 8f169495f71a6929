import { lowestValue, type Rules } from '../rules.js';
import { withRoom } from '../solver/entries.js';
import { type Split, type Subset, type Subsets, subsetsOf } from '../solver/subsets.js';

/** At eight bytes each. Neighbouring sets share most of their tables, so starting afresh costs little. */
const MAX_KEPT_VALUES = 4_000_000;

/** The whole values that each multiset of numbers makes, worked out once for all the sets that contain it. */
export class SharedTables {
  private readonly kept = new Map<string, Float64Array>();
  private keptValues = 0;
  private results = new Float64Array(0);
  private slots = new Float64Array(0);
  private numbers: number[] = [];
  private subsets!: Subsets;
  private tables: (Float64Array | undefined)[] = [];

  constructor(private readonly rules: Rules) {}

  /** Sets `reached[value - first]` to 1 for each value in range that these ascending numbers make. */
  markReached(numbers: number[], first: number, reached: Uint8Array): void {
    const everything = 2 ** numbers.length - 1;
    this.numbers = numbers;
    this.subsets = subsetsOf(numbers, { ...this.rules, mirrored: false });
    this.tables = new Array(everything + 1);
    const mark = (values: Float64Array, count = values.length): void => {
      for (let index = 0; index < count; index++) {
        const offset = values[index] - first;
        if (offset >= 0 && offset < reached.length) reached[offset | 0] = 1;
      }
    };
    if (numbers.length === 1) mark(this.tableOf(everything));
    // The full set's table would serve no other set, so its values are marked as they come.
    for (const split of this.subsets.splitsOf(everything)) {
      const count = this.join(split, 0);
      mark(this.results, count);
      if (!reached.includes(0)) return;
    }
    if (this.rules.use === 'all') return;
    for (const subset of this.subsets.ofSize.slice(1, -1).flat()) mark(this.tableOf(subset));
  }

  private tableOf(subset: Subset): Float64Array {
    this.tables[subset] ??= this.keptTableOf(subset);
    return this.tables[subset];
  }

  private keptTableOf(subset: Subset): Float64Array {
    const numbers = this.numbers.filter((_, position) => (subset >> position) & 1);
    const key = String.fromCharCode(...numbers);
    let table = this.kept.get(key);
    if (table !== undefined) return table;
    table = numbers.length === 1 ? Float64Array.from(numbers) : this.build(subset);
    if (this.keptValues > MAX_KEPT_VALUES) {
      this.kept.clear();
      this.keptValues = 0;
    }
    this.kept.set(key, table);
    this.keptValues += table.length;
    return table;
  }

  private build(subset: Subset): Float64Array {
    const splits = this.subsets.splitsOf(subset);
    // The parts first, since building them overwrites `results`.
    for (const { smaller, larger } of splits) for (const part of [smaller, larger]) this.tableOf(part);
    return this.distinctResults(splits.reduce((count, split) => this.join(split, count), 0));
  }

  /** Appends every legal step across the split to the first `start` results, and returns the new count. */
  private join({ smaller, larger }: Split, start: number): number {
    const [ones, others] = [this.tableOf(smaller), this.tableOf(larger)];
    const { operators } = this.rules;
    const [adds, subtracts, multiplies, divides] = [...'+-*/'].map((sign) => operators.includes(sign));
    const lowest = lowestValue(this.rules);
    this.results = withRoom(this.results, start + 6 * ones.length * others.length);
    const { results } = this;
    let count = start;
    for (let i = 0; i < ones.length; i++) {
      const a = ones[i];
      for (let j = 0; j < others.length; j++) {
        const b = others[j];
        if (adds) results[count++] = a + b;
        if (multiplies) results[count++] = a * b;
        if (subtracts && Math.abs(a - b) >= lowest) results[count++] = Math.abs(a - b);
        if (subtracts && lowest < 0) results[count++] = -Math.abs(a - b);
        // With a zero, the only quotient is zero over the other, and 0 / 0 is no whole number.
        const quotient = a * b === 0 ? 0 / (a + b) : Math.abs(a) > Math.abs(b) ? a / b : b / a;
        if (divides && quotient === Math.floor(quotient)) results[count++] = quotient;
      }
    }
    return count;
  }

  private distinctResults(count: number): Float64Array {
    const bits = 33 - Math.clz32(count);
    const mask = (1 << bits) - 1;
    this.slots = withRoom(this.slots, mask + 1).fill(Infinity, 0, mask + 1);
    const { results, slots } = this;
    let distinct = 0;
    for (let index = 0; index < count; index++) {
      const value = results[index];
      let slot = Math.imul(value | 0, 0x9e3779b1) >>> (32 - bits);
      while (slots[slot] !== Infinity && slots[slot] !== value) slot = (slot + 1) & mask;
      if (slots[slot] === value) continue;
      slots[slot] = value;
      results[distinct++] = value;
    }
    return results.slice(0, distinct);
  }
}
