import type { Expression } from '../expression.js';
import type { Operator } from '../rules.js';
import { ClassicTables } from './classic-tables.js';
import { NONE } from './entries.js';
import type { Hand } from './hand.js';
import { numbersIn, type Split, type Subset } from './subsets.js';

function operatorGiving(value: number, high: number, low: number): Operator {
  if (high + low === value) return '+';
  if (high - low === value) return '-';
  return high * low === value ? '*' : '/';
}

function quotientOf(a: number, b: number): number {
  return a > b ? a / b : b / a;
}

let sharedTables: ClassicTables | undefined;

/**
 * The backward search pared down to one exact value under the classic rules, which is nearly every TV round.
 * With no negative steps, the other operand is the quotient, difference, sum or product of the wanted value
 * and the known operand.
 *
 * Searches share their memory, so making one ends the use of the one before.
 */
export class ClassicSearch {
  readonly tables: ClassicTables;
  /** Regrouping a sum may make a zero, which must be legal or else leave a shorter answer. */
  private readonly regroupsSums: boolean;
  /** The top step of what `canSplit` last found: its split, and the index of its known operand. */
  private foundSplit!: Split;
  private foundIndex = NONE;

  constructor(private readonly hand: Hand) {
    this.regroupsSums = hand.lowest === 0 || hand.fewest === 1;
    sharedTables ??= new ClassicTables();
    this.tables = sharedTables;
    this.tables.reset(2 ** hand.numbers.length);
  }

  /** A shortest expression that makes one of these values. */
  find(values: number[]): Expression | null {
    const { fewest, most, subsets } = this.hand;
    for (let size = fewest; size <= most; size++) {
      // The longer searches need the larger tables anyway, and they shorten this one.
      this.tables.growTo(Math.ceil(Math.min(size + 1, most) / 2), this.hand);
      for (const subset of subsets.ofSize[size]) {
        for (const value of values) if (this.makes(subset, value)) return this.expressionOf(subset, value);
      }
    }
    return null;
  }

  private makes(subset: Subset, wanted: number): boolean {
    const tabulated = this.hand.subsets.sizes[subset] <= this.tables.size;
    return tabulated ? this.tables.has(subset, wanted) : this.canSplit(subset, wanted, 0);
  }

  /**
   * `(x ± a) ± b` is also `x ± (a ± b)`, which the level above tries if `a ± b` is the smaller part there.
   * So below a sum, sums with a known part of up to `sumsTried` numbers are skipped.
   */
  private canSplit(subset: Subset, wanted: number, sumsTried: number): boolean {
    const { subsets, bounds, lowest } = this.hand;
    if (wanted < lowest || wanted > bounds[subset]) return false;
    for (const split of subsets.splitsOf(subset)) {
      const withSums = subsets.sizes[split.smaller] > sumsTried;
      const tabulated = subsets.sizes[split.larger] <= this.tables.size;
      const index = tabulated ? this.lookUp(split, wanted, withSums) : this.descend(split, wanted, withSums);
      if (index === NONE) continue;
      this.foundSplit = split;
      this.foundIndex = index;
      return true;
    }
    return false;
  }

  /** The index of a known operand that works, or NONE. */
  private descend({ smaller, larger }: Split, wanted: number, withSums: boolean): number {
    const { values, starts, ends } = this.tables;
    const { sizes } = this.hand.subsets;
    const sumsTried = this.regroupsSums ? (sizes[larger] - sizes[smaller]) >> 1 : 0;
    for (let index = starts[smaller]; index < ends[smaller]; index++) {
      const known = values[index];
      const quotient = quotientOf(wanted, known);
      this.tables.expressions += withSums ? 4 : 2;
      if (known === 0 && wanted === 0) return index;
      if (Number.isInteger(quotient) && this.canSplit(larger, quotient, 0)) return index;
      if (withSums && this.canSplit(larger, Math.abs(wanted - known), sumsTried)) return index;
      if (known === 0) continue;
      if (withSums && this.canSplit(larger, wanted + known, sumsTried)) return index;
      if (wanted * known !== quotient && this.canSplit(larger, wanted * known, 0)) return index;
    }
    return NONE;
  }

  /** As `descend`, where the larger part has a table. */
  private lookUp({ smaller, larger }: Split, wanted: number, withSums: boolean): number {
    const { tables } = this;
    const { values } = tables;
    const greatest = tables.greatest[larger];
    const end = tables.ends[smaller];
    tables.expressions += (end - tables.starts[smaller]) * (withSums ? 4 : 2);
    for (let index = tables.starts[smaller]; index < end; index++) {
      const known = values[index];
      const quotient = quotientOf(wanted, known);
      if (known === 0 && wanted === 0) return index;
      if (quotient === Math.floor(quotient) && tables.has(larger, quotient)) return index;
      if (wanted * known <= greatest && known > 0 && tables.has(larger, wanted * known)) return index;
      if (!withSums || wanted - known > greatest) continue;
      if (tables.has(larger, Math.abs(wanted - known)) || tables.has(larger, wanted + known)) return index;
    }
    return NONE;
  }

  /** The subset must make the value. */
  private expressionOf(subset: Subset, value: number): Expression {
    if (this.hand.subsets.sizes[subset] === 1) return value;
    this.canSplit(subset, value, 0);
    const { smaller, larger } = this.foundSplit;
    const known = this.tables.values[this.foundIndex];
    const other = this.otherOperand(larger, value, known);
    const operands = [this.expressionOf(larger, other), this.expressionOf(smaller, known)];
    const [left, right] = other >= known ? operands : operands.reverse();
    return { operator: operatorGiving(value, Math.max(known, other), Math.min(known, other)), left, right };
  }

  private otherOperand(subset: Subset, wanted: number, known: number): number {
    if (known === 0 && wanted === 0) {
      // Anything times zero will do, and the sum is always legal.
      return numbersIn(subset, this.hand.numbers).reduce((sum, number) => sum + number);
    }
    const candidates = [quotientOf(wanted, known), Math.abs(wanted - known), wanted + known];
    return candidates.find((other) => Number.isInteger(other) && this.makes(subset, other)) ?? wanted * known;
  }
}
