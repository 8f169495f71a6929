import { countBits, lowestOf, randomSetBit } from '../bits.js';
import type { Random } from '../random.js';
import type { CaseErrors, Standings } from '../standings.js';

/** The legal members, in groups that have the same error on every case. */
export function groupByErrors({ size, errors }: Standings, { rows, rowLength }: CaseErrors): number[][] {
  const sameRows = (member: number, other: number): boolean => {
    const [start, otherStart] = [member * rowLength, other * rowLength];
    for (let index = 0; index < rowLength; index++) {
      if (rows[start + index] !== rows[otherStart + index]) return false;
    }
    return true;
  };
  const groupsByPrint = new Map<number, number[][]>();
  const groups: number[][] = [];
  for (let member = 0; member < size; member++) {
    if (errors[member] === Infinity) continue;
    const print = fingerprint(rows, member * rowLength, rowLength);
    const alike = groupsByPrint.get(print) ?? [];
    const group = alike.find(([other]) => sameRows(member, other));
    if (group) {
      group.push(member);
    } else {
      groups.push([member]);
      alike.push(groups[groups.length - 1]);
      groupsByPrint.set(print, alike);
    }
  }
  return groups;
}

/** Equal for equal rows, and seldom for others. */
function fingerprint(rows: ArrayLike<number>, start: number, length: number): number {
  let sum = 0;
  for (let index = 0; index < length; index++) {
    sum += rows[start + index] * (Math.imul(index + 1, 0x9e3779b1) >>> 12);
  }
  return sum;
}

/** Turns a square of 32 by 32 bits about its diagonal, by swapping ever smaller corners. */
function transpose(square: Int32Array): void {
  for (let size = 16, mask = 0xffff; size > 0; size >>>= 1, mask ^= mask << size) {
    for (let row = 0; row < 32; row = (row + size + 1) & ~size) {
      const swapped = ((square[row] >>> size) ^ square[row + size]) & mask;
      square[row] ^= swapped << size;
      square[row + size] ^= swapped;
    }
  }
}

/** What lexicase asks about errors that are bits, answered 32 cases at a time. */
class BitCases {
  private readonly square: Int32Array = new Int32Array(32);
  private readonly disputed: Int32Array = new Int32Array(this.cases.rowLength);

  /** `members` has one of each group. A set of groups has a bit for each of these. */
  constructor(
    private readonly cases: CaseErrors,
    private readonly members: Int32Array,
  ) {}

  /** For each case of that word, writes the set of groups that have it right. `sets` has one for each case. */
  writeRightGroups(word: number, sets: Int32Array): void {
    const { members, square } = this;
    const { rows, rowLength, count } = this.cases;
    const setLength = (members.length + 31) >>> 5;
    const cases = Math.min(32, count - word * 32);
    for (let part = 0; part < setLength; part++) {
      for (let bit = 0, group = part * 32; bit < 32; bit++, group++) {
        square[bit] = group < members.length ? ~rows[members[group] * rowLength + word] : 0;
      }
      transpose(square);
      for (let bit = 0; bit < cases; bit++) sets[(word * 32 + bit) * setLength + part] = square[bit];
    }
  }

  /** Any case on which these groups differ. In a random order of the cases, the next to part them is one too. */
  drawDisputed(groups: Int32Array, random: Random): number {
    const { members, disputed } = this;
    const { rows, rowLength } = this.cases;
    disputed.fill(0);
    let first = -1;
    for (let part = 0; part < groups.length; part++) {
      for (let bits = groups[part]; bits !== 0; bits &= bits - 1) {
        const start = members[lowestOf(part, bits)] * rowLength;
        if (first < 0) first = start;
        else
          for (let word = 0; word < rowLength; word++)
            disputed[word] |= rows[first + word] ^ rows[start + word];
      }
    }
    return randomSetBit(disputed, random);
  }
}

/** What drawing a case costs for each word of candidates, in words of errors compared. */
const DRAW_WORK = 6;

/** One generation's lexicase filter. Its candidates are groups of equal members, kept as a set of bits. */
export class CaseFilter {
  private readonly pool: Int32Array = new Int32Array((this.groups.length + 31) >>> 5);
  private readonly order: Int32Array = new Int32Array(this.cases.count).map((_, index) => index);
  /** For each case that has been drawn: the groups with its least error. */
  private readonly leaders: Int32Array = new Int32Array(this.cases.count * this.pool.length);
  private readonly isStudied: Uint8Array = new Uint8Array(this.cases.count);
  private readonly column: Float64Array = new Float64Array(this.groups.length);
  private readonly representatives: Int32Array = Int32Array.from(this.groups, ([first]) => first);
  /** Set where errors are bits. */
  private readonly inBits: BitCases | undefined =
    this.cases.rows instanceof Int32Array ? new BitCases(this.cases, this.representatives) : undefined;

  constructor(
    private readonly cases: CaseErrors,
    private readonly groups: number[][],
  ) {}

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
      const caseIndex = skips ? inBits.drawDisputed(pool, random) : random.drawFrom(order, drawn++);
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
