import { lowestOf, randomSetBit } from '../bits.js';
import type { Random } from '../random.js';
import type { CaseErrors } from '../standings.js';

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
export class BitCases {
  private readonly cases: CaseErrors;
  /** A member of each group. A set of groups has a bit for each of these. */
  private readonly members: Int32Array;
  private readonly square: Int32Array = new Int32Array(32);
  private readonly disputed: Int32Array;

  constructor(cases: CaseErrors, members: Int32Array) {
    this.cases = cases;
    this.members = members;
    this.disputed = new Int32Array(cases.rowLength);
  }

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
