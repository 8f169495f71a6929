import type { Standings } from './standings.js';

/** Finds the members of a population that behave alike. */
export class DuplicateFinder {
  /** 1 for all but the best member of each key, which is the newest of equals. */
  readonly isDuplicate: Uint8Array;
  /** How many different keys the legal members have. */
  distinct: number = 0;
  /** An open-addressed table of positions, plus one, by key. */
  private readonly holders: Int32Array;
  private readonly shift: number;

  constructor(capacity: number) {
    this.isDuplicate = new Uint8Array(capacity);
    this.shift = Math.clz32(capacity * 2);
    this.holders = new Int32Array(2 ** (32 - this.shift));
  }

  mark(standings: Standings, keys: Float64Array): void {
    const { holders, isDuplicate } = this;
    const { size, errors } = standings;
    holders.fill(0);
    this.distinct = 0;
    for (let member = 0; member < size; member++) {
      isDuplicate[member] = 0;
      if (errors[member] === Infinity) continue;
      const key = keys[member];
      let slot = Math.imul((key | 0) ^ ((key * 1048573) | 0), 0x9e3779b1) >>> this.shift;
      while (holders[slot] !== 0 && keys[holders[slot] - 1] !== key) slot = (slot + 1) & (holders.length - 1);
      const holder = holders[slot] - 1;
      const wins = holder < 0 || !standings.isBetter(holder, member);
      if (wins) holders[slot] = member + 1;
      if (holder < 0) this.distinct++;
      else isDuplicate[wins ? holder : member] = 1;
    }
  }
}
