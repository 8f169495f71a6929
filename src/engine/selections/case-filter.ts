import { countBits, lowestOf } from '../bits.js';
import type { Random } from '../random.js';
import type { CaseErrors } from '../standings.js';
import { BitCases } from './bit-cases.js';
import { drawCase } from './case-groups.js';

/** What drawing a case costs for each word of candidates, in words of errors compared. */
const DRAW_WORK = 6;

/** One generation's lexicase filter. Its candidates are groups of equal members, kept as a set of bits. */
export class CaseFilter {
  private readonly cases: CaseErrors;
  private readonly groups: number[][];
  private readonly pool: Int32Array;
  private readonly order: Int32Array;
  /** For each case that has been drawn: the groups with its least error. */
  private readonly leaders: Int32Array;
  private readonly isStudied: Uint8Array;
  private readonly column: Float64Array;
  private readonly representatives: Int32Array;
  /** Set where errors are bits. */
  private readonly inBits: BitCases | undefined;

  constructor(cases: CaseErrors, groups: number[][]) {
    this.cases = cases;
    this.groups = groups;
    this.pool = new Int32Array((groups.length + 31) >>> 5);
    this.order = new Int32Array(cases.count).map((_, index) => index);
    this.leaders = new Int32Array(cases.count * this.pool.length);
    this.isStudied = new Uint8Array(cases.count);
    this.column = new Float64Array(groups.length);
    this.representatives = Int32Array.from(groups, ([first]) => first);
    if (cases.rows instanceof Int32Array) this.inBits = new BitCases(cases, this.representatives);
  }

  /** The members that outlast the cases, taken in a random order. */
  survivors(random: Random): number[] {
    const { pool, order, groups, inBits } = this;
    pool.fill(-1);
    pool[pool.length - 1] = -1 >>> (-groups.length & 31);
    let candidates = groups.length;
    let idleWork = 0;
    for (let drawn = 0; drawn < order.length && candidates > 1; ) {
      // Similar members agree on most cases, so finding where they differ soon costs less than drawing on.
      const skips = inBits !== undefined && idleWork > (candidates + 1) * this.cases.rowLength;
      const caseIndex = skips ? inBits.drawDisputed(pool, random) : drawCase(order, drawn++, random);
      if (!this.isStudied[caseIndex]) this.study(caseIndex);
      if (!this.keepLeaders(caseIndex)) this.keepNearest(caseIndex);
      const before = candidates;
      candidates = countBits(pool);
      idleWork = candidates < before ? 0 : idleWork + DRAW_WORK * (4 + pool.length);
    }
    const left: number[][] = [];
    for (let word = 0; word < pool.length; word++) {
      for (let bits = pool[word]; bits !== 0; bits &= bits - 1) left.push(groups[lowestOf(word, bits)]);
    }
    return left.length === 1 ? left[0] : left.flat();
  }

  private study(caseIndex: number): void {
    const { cases, column, leaders, representatives } = this;
    if (this.inBits) {
      this.inBits.writeRightGroups(caseIndex >>> 5, leaders);
      this.isStudied.fill(1, caseIndex & ~31, (caseIndex | 31) + 1);
      return;
    }
    let least = Infinity;
    for (let group = 0; group < column.length; group++) {
      column[group] = cases.errorOf(representatives[group], caseIndex);
      least = Math.min(least, column[group]);
    }
    const start = caseIndex * this.pool.length;
    for (let group = 0; group < column.length; group++) {
      leaders[start + (group >>> 5)] |= +(column[group] === least) << group;
    }
    this.isStudied[caseIndex] = 1;
  }

  /** Filters 32 groups at a time. False where the candidates' own errors must be compared. */
  private keepLeaders(caseIndex: number): boolean {
    const { pool, leaders } = this;
    const start = caseIndex * pool.length;
    let any = 0;
    for (let word = 0; word < pool.length; word++) any |= pool[word] & leaders[start + word];
    // In bits, candidates that are no leaders are all equally wrong.
    if (any === 0) return this.cases.rows instanceof Int32Array;
    for (let word = 0; word < pool.length; word++) pool[word] &= leaders[start + word];
    return true;
  }

  private keepNearest(caseIndex: number): void {
    const { pool, cases, column, representatives } = this;
    let least = Infinity;
    for (let word = 0; word < pool.length; word++) {
      for (let bits = pool[word]; bits !== 0; bits &= bits - 1) {
        const group = lowestOf(word, bits);
        column[group] = cases.errorOf(representatives[group], caseIndex);
        least = Math.min(least, column[group]);
      }
    }
    for (let word = 0; word < pool.length; word++) {
      for (let bits = pool[word]; bits !== 0; bits &= bits - 1) {
        pool[word] ^= bits & -bits & -(column[lowestOf(word, bits)] > least);
      }
    }
  }
}
