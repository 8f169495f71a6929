import type { Hand } from './hand.js';
import type { Subset } from './subsets.js';
import type { Tables } from './tables.js';

/**
 * The backward search pared down to one value under the classic rules, where most of the time goes. It keeps
 * no path and only rules branches out: "no" is certain, and "maybe" is left to the full search.
 */
export class ClassicProbe {
  /** Subsets up to this size are looked up, not split. */
  tabulatedSize = 1;

  constructor(
    private readonly hand: Hand,
    private readonly tables: Tables,
  ) {}

  mayMake(subset: Subset, wanted: number): boolean {
    if (wanted > this.hand.bounds[subset] || wanted < this.hand.lowest) return false;
    if (this.hand.subsets.sizes[subset] > this.tabulatedSize) return this.maySplit(subset, wanted);
    return this.tables.has(this.tables.of(subset), wanted);
  }

  private maySplit(subset: Subset, wanted: number): boolean {
    // Anything times zero is zero.
    if (wanted === 0) return true;
    const { tables } = this;
    for (const { smaller, larger } of this.hand.subsets.splitsOf(subset)) {
      const { start, end } = tables.of(smaller);
      for (let entry = start; entry < end; entry++) {
        const known = tables.entries.doubles[entry];
        tables.expressions += 4;
        if (this.mayMake(larger, Math.abs(wanted - known))) return true;
        if (known === 0) continue;
        if (this.mayMake(larger, wanted + known)) return true;
        const quotient = wanted > known ? wanted / known : known / wanted;
        if (quotient === Math.floor(quotient) && this.mayMake(larger, quotient)) return true;
        if (known > 1 && this.mayMake(larger, wanted * known)) return true;
      }
    }
    return false;
  }
}
