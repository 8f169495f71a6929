import { type Box, hasPole } from '../formula/poles.js';
import type { Code } from '../kernel/code.js';
import type { Column } from '../kernel/kernel.js';
import type { Machine } from '../kernel/machine.js';

/** A term that varies by less than this share of its mean is a constant with rounding noise. */
const LEAST_VARIATION = 1e-9;
/** A term that may stray this many standard deviations among the inputs is as bad as one with a pole. */
const MOST_DEVIATIONS = 1e4;
const PAIRS = 2 ** 14;
/** Enough for a term to outlast the few failed steps after which tuning goes back to it. */
export const CACHED_TERMS = 1024;

/** A term's values on the rows, less their mean, and times the root of each row's weight. */
export class TermValues {
  mean: number = 0;
  /** 0 for a constant term, and not finite for one that is undefined on a row. */
  norm: number = 0;
  /** Its correlation with the target. */
  along: number = 0;
  /** These two are worked out when first asked for. The sign is that inside a term log(abs(f)). */
  hasPole: boolean | undefined = undefined;
  sign: number | undefined = undefined;
  /** The count of terms computed before it. */
  serial: number = 0;
  key: number = -1;
  check: number = 0;
  usedAt: number = -Infinity;

  constructor(readonly column: Column) {}
}

/** A child shares most terms with its parents, so their columns and correlations are kept. */
export class TermCache {
  /** The target less its mean. */
  readonly target: TermValues;
  /** Terms computed so far. */
  computed: number = 0;
  private readonly slots: TermValues[] = [];
  private readonly first: Column;
  private readonly byKey = new Map<number, TermValues>();
  private readonly pairKeys = new Float64Array(PAIRS);
  private readonly pairs = new Float64Array(PAIRS);
  private lookUps: number = 0;
  private hand: number = 0;

  /** It takes a column more than it has terms. A term lasts for half as many look-ups after its own. */
  constructor(
    private readonly machine: Machine,
    private readonly box: Box,
  ) {
    this.target = new TermValues(machine.kernel.take());
    this.first = machine.kernel.take(CACHED_TERMS);
    this.reset();
  }

  /** For when the machine's rows have changed. */
  reset(): void {
    this.byKey.clear();
    this.slots.length = 0;
    this.centre(this.machine.target, this.target);
  }

  valuesOf(code: Code, root: number): TermValues {
    const { ops, words } = code;
    let key = 0;
    let check = 0;
    for (let node = code.starts[root]; node <= root; node++) {
      key = Math.imul(
        Math.imul(key ^ (key >>> 15) ^ words[2 * node + 1], 0x2c1b3c6d) + words[2 * node],
        0x297a2d39,
      );
      key = (key + ops[node] + 1) | 0;
      check = Math.imul(check ^ (check >>> 13) ^ key ^ (key >>> 16), 0x9e3779b1);
    }
    // Small integers are the fastest keys of a Map.
    key = (key ^ (key >>> 15)) & 0x3fffffff;
    let values = this.byKey.get(key);
    if (values?.check !== check) {
      values = this.vacate();
      values.key = key;
      values.check = check;
      this.byKey.set(key, values);
      this.compute(code, root, values);
    }
    values.usedAt = this.lookUps++;
    return values;
  }

  hasPole(code: Code, root: number, values: TermValues): boolean {
    // Weights may shrink the very rows on which a term is largest.
    const { leastScale, kernel } = this.machine;
    values.hasPole ??= hasPole(
      code,
      root,
      this.box,
      (MOST_DEVIATIONS * values.norm) / Math.sqrt(kernel.rows) / leastScale,
    );
    return values.hasPole;
  }

  correlation(a: TermValues, b: TermValues): number {
    if (a === b) return 1;
    const low = Math.min(a.serial, b.serial);
    const high = Math.max(a.serial, b.serial);
    const slot = (Math.imul(low, 0x9e3779b1) ^ Math.imul(high, 0x85ebca6b)) >>> 18;
    const key = (high & 0x3ffffff) * 0x4000000 + (low & 0x3ffffff);
    if (this.pairKeys[slot] !== key) {
      this.pairKeys[slot] = key;
      this.pairs[slot] = this.machine.kernel.routines.dot(a.column, b.column) / (a.norm * b.norm);
    }
    return this.pairs[slot];
  }

  private vacate(): TermValues {
    const { slots } = this;
    if (slots.length < CACHED_TERMS) {
      slots.push(new TermValues(this.first + slots.length * this.machine.kernel.stride));
      return slots[slots.length - 1];
    }
    do this.hand = (this.hand + 1) % CACHED_TERMS;
    while (this.lookUps - slots[this.hand].usedAt <= CACHED_TERMS / 2);
    const values = slots[this.hand];
    if (this.byKey.get(values.key) === values) this.byKey.delete(values.key);
    return values;
  }

  private compute(code: Code, root: number, values: TermValues): void {
    const { routines } = this.machine.kernel;
    values.serial = this.computed++;
    values.hasPole = values.sign = undefined;
    this.centre(this.machine.run(code, root), values);
    if (values.norm <= LEAST_VARIATION * Math.abs(values.mean) * Math.sqrt(this.machine.totalWeight))
      values.norm = 0;
    if (!(values.norm > 0)) return;
    values.along = routines.dot(values.column, this.target.column) / values.norm / this.target.norm || 0;
  }

  private centre(source: Column, values: TermValues): void {
    const { machine } = this;
    const { column } = values;
    values.mean = machine.centre(column, machine.weighed(column, source));
    values.norm = Math.sqrt(machine.kernel.routines.dot(column, column));
  }
}
