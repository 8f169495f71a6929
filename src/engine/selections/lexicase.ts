import { countBits, lowestOf } from '../bits.js';
import { valueOfRank } from '../quickselect.js';
import type { Random } from '../random.js';
import type { CaseErrors } from '../standings.js';
import { BitCases } from './bit-cases.js';
import { groupByErrors } from './case-groups.js';
import type { BuiltInSelection } from './selection.js';

/** How far above the least error on a case a candidate may be, given all members' errors on it. */
type Tolerance = (errors: Float64Array) => number;

/** What drawing a case costs for each word of candidates, in words of errors compared. */
const DRAW_WORK = 6;

/** One generation's lexicase filter. Its candidates are groups of equal members, kept as a set of bits. */
class CaseFilter {
  private readonly cases: CaseErrors;
  private readonly groups: number[][];
  private readonly tolerance: Tolerance | undefined;
  private readonly pool: Int32Array;
  private readonly order: Int32Array;
  /** For each case that has been drawn: the groups with its least error, and its tolerance. */
  private readonly leaders: Int32Array;
  private readonly epsilons: Float64Array;
  private readonly column: Float64Array;
  private readonly representatives: Int32Array;
  /** Set where errors are bits, and any difference counts. */
  private readonly inBits: BitCases | undefined;

  constructor(cases: CaseErrors, groups: number[][], tolerance: Tolerance | undefined) {
    this.cases = cases;
    this.groups = groups;
    this.tolerance = tolerance;
    this.pool = new Int32Array((groups.length + 31) >>> 5);
    this.order = new Int32Array(cases.count).map((_, index) => index);
    this.leaders = new Int32Array(cases.count * this.pool.length);
    this.epsilons = new Float64Array(cases.count).fill(-1);
    this.column = new Float64Array(groups.length);
    this.representatives = Int32Array.from(groups, ([first]) => first);
    if (cases.rows instanceof Int32Array && !tolerance)
      this.inBits = new BitCases(cases, this.representatives);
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
      const caseIndex = skips ? inBits.drawDisputed(pool, random) : this.drawNext(drawn++, random);
      if (this.epsilons[caseIndex] < 0) this.study(caseIndex);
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

  /** A step of a shuffle. */
  private drawNext(drawn: number, random: Random): number {
    const { order } = this;
    const other = drawn + random.below(order.length - drawn);
    const caseIndex = order[other];
    order[other] = order[drawn];
    order[drawn] = caseIndex;
    return caseIndex;
  }

  private study(caseIndex: number): void {
    const { cases, column, leaders, representatives } = this;
    if (this.inBits) {
      this.inBits.writeRightGroups(caseIndex >>> 5, leaders);
      this.epsilons.fill(0, caseIndex & ~31, (caseIndex | 31) + 1);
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
    this.epsilons[caseIndex] = this.tolerance?.(this.errorsOfMembers()) ?? 0;
  }

  /** The column that was studied last, with each group's error once for each of its members. */
  private errorsOfMembers(): Float64Array {
    const errors = new Float64Array(this.groups.reduce((sum, { length }) => sum + length, 0));
    let written = 0;
    for (let group = 0; group < this.groups.length; group++) {
      for (let copies = this.groups[group].length; copies > 0; copies--)
        errors[written++] = this.column[group];
    }
    return errors;
  }

  /** Filters 32 groups at a time. False where the candidates' own errors must be compared. */
  private keepLeaders(caseIndex: number): boolean {
    const { pool, leaders } = this;
    if (this.epsilons[caseIndex] > 0) return false;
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
    const bar = least + this.epsilons[caseIndex];
    for (let word = 0; word < pool.length; word++) {
      for (let bits = pool[word]; bits !== 0; bits &= bits - 1) {
        pool[word] ^= bits & -bits & -(column[lowestOf(word, bits)] > bar);
      }
    }
  }
}

function lexicaseWithin(tolerance?: Tolerance): BuiltInSelection {
  return ({ random, options }) =>
    (standings) => {
      const { cases, lengths, size } = standings;
      const groups = cases ? groupByErrors(standings, cases) : [];
      // No member is legal.
      if (!cases || groups.length === 0) return () => random.below(size);
      const shortest = (members: number[]): number[] => {
        if (members.length === 1 || !options.preferShorter) return members;
        const least = members.reduce((length, member) => Math.min(length, lengths[member]), Infinity);
        return members.filter((member) => lengths[member] === least);
      };
      const filter = new CaseFilter(cases, groups, tolerance);
      return () => random.pick(shortest(filter.survivors(random)));
    };
}

/** Of an even count, the lower of the middle two. */
function median(values: Float64Array): number {
  return valueOfRank(values, (values.length - 1) >> 1);
}

/** Takes the cases in a random order, and keeps the candidates with the least error on each. */
export const lexicase = lexicaseWithin();

/** Also keeps those within the population's median absolute deviation on the case: the semi-dynamic form. */
export const epsilonLexicase = lexicaseWithin((errors) => {
  const middle = median(errors.slice());
  return median(errors.map((error) => Math.abs(error - middle)));
});
