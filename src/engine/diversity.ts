import { FitnessTable, type Population } from './population.js';

const LAST = 2 ** 30;

/** Finds the members of a population that behave alike. */
export class DuplicateFinder {
  private readonly standings: FitnessTable;
  /** An open-addressed table of positions, plus one, by key. */
  private readonly holders: Int32Array;
  private readonly shift: number;
  /** How many different keys the last population had. */
  distinct: number = 0;

  constructor(capacity: number) {
    this.standings = new FitnessTable(capacity);
    this.shift = Math.clz32(capacity * 2);
    this.holders = new Int32Array(2 ** (32 - this.shift));
  }

  /** The population's fitness, with all but the best member of each key ranked last. */
  demoteDuplicates({ fitness, keys, size }: Population): FitnessTable {
    const { holders, standings } = this;
    holders.fill(0);
    standings.size = size;
    this.distinct = 0;
    for (let index = 0; index < size; index++) {
      standings.errors[index] = fitness.errors[index];
      standings.lengths[index] = fitness.lengths[index];
      if (fitness.errors[index] === Infinity) continue;
      const key = keys[index];
      let slot = Math.imul((key | 0) ^ ((key * 1048573) | 0), 0x9e3779b1) >>> this.shift;
      while (holders[slot] !== 0 && keys[holders[slot] - 1] !== key) slot = (slot + 1) & (holders.length - 1);
      const holder = holders[slot] - 1;
      const wins = holder < 0 || !fitness.isBetter(holder, index);
      if (wins) holders[slot] = index + 1;
      if (holder < 0) {
        this.distinct++;
      } else {
        standings.errors[wins ? holder : index] = Infinity;
        standings.lengths[wins ? holder : index] = LAST;
      }
    }
    return standings;
  }
}
