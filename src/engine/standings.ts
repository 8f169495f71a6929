// Fitness is a pair: error first, then length. The two are never blended.

/**
 * 1 if the first pair is strictly better, else 0. It has no branch, since a tournament's would be
 * mispredicted half the time. The evaluator has already turned NaN into Infinity.
 */
export function beats(error: number, length: number, otherError: number, otherLength: number): number {
  return +(error < otherError) | (+(error === otherError) & +(length < otherLength));
}

export function isBetter(error: number, length: number, otherError: number, otherLength: number): boolean {
  return beats(error, length, otherError, otherLength) === 1;
}

/** A program's error on each case. A row of bits holds 32 cases in a word, set where the program is wrong. */
export type CaseRow = Float64Array | Int32Array;

/** Each member's error on each case. */
export interface CaseErrors {
  readonly count: number;
  /** The members' rows, one after another, each of `rowLength` numbers or words. */
  readonly rows: CaseRow;
  readonly rowLength: number;
  errorOf(member: number, caseIndex: number): number;
}

/** A generation's fitness, by position. Illegal programs and rejected duplicates have error Infinity. */
export interface Standings {
  readonly size: number;
  readonly errors: ArrayLike<number>;
  readonly lengths: ArrayLike<number>;
  /** There for lexicase and for your own selection or search, on a problem with cases. */
  readonly cases?: CaseErrors | undefined;
  /** By error, and then by length unless `preferShorter` is off. */
  isBetter(index: number, other: number): boolean;
}

/** Standings in flat arrays. */
export class FitnessTable implements Standings {
  size: number = 0;
  readonly errors: Float64Array = new Float64Array(this.capacity);
  readonly lengths: Int32Array = new Int32Array(this.capacity);
  cases: CaseErrors | undefined = undefined;

  constructor(
    readonly capacity: number,
    readonly preferShorter: boolean = true,
  ) {}

  isBetter(index: number, other: number): boolean {
    const { errors, lengths } = this;
    if (!this.preferShorter) return errors[index] < errors[other];
    return isBetter(errors[index], lengths[index], errors[other], lengths[other]);
  }
}

/** Up to this many, keeping the best in order by insertion is faster than a sort. */
const MAX_INSERTED = 64;

function fittestBySorting(standings: Standings, count: number): number[] {
  // The first members are the last generation's elites, so few others beat the worst of them and need sorting.
  const candidates: number[] = [];
  let bar = 0;
  for (let index = 0; index < standings.size; index++) {
    if (index < count && standings.isBetter(bar, index)) bar = index;
    if (index < count || standings.isBetter(index, bar)) candidates.push(index);
  }
  candidates.sort((a, b) => (standings.isBetter(a, b) ? -1 : Number(standings.isBetter(b, a))));
  return candidates.slice(0, count);
}

/** The positions of the best `count` members, best first; ties keep their order. */
export function fittest(standings: Standings, count: number): number[] {
  if (count > MAX_INSERTED) return fittestBySorting(standings, count);
  const best: number[] = [];
  for (let member = 0; member < standings.size && count > 0; member++) {
    if (best.length < count) best.push(member);
    else if (!standings.isBetter(member, best[count - 1])) continue;
    let place = best.length - 1;
    for (; place > 0 && standings.isBetter(member, best[place - 1]); place--) best[place] = best[place - 1];
    best[place] = member;
  }
  return best;
}

export function rowLengthOf(row: CaseRow | undefined, cases: number): number {
  return row instanceof Int32Array ? (cases + 31) >>> 5 : cases;
}

/** A population's errors by case, in the form in which its scorer gives them. */
export class CaseMatrix implements CaseErrors {
  readonly rows: CaseRow;
  readonly rowLength: number;
  private readonly inBits: boolean;

  constructor(
    capacity: number,
    readonly count: number,
    example: CaseRow,
  ) {
    this.inBits = example instanceof Int32Array;
    this.rowLength = rowLengthOf(example, count);
    this.rows = new (this.inBits ? Int32Array : Float64Array)(capacity * this.rowLength);
  }

  errorOf(member: number, caseIndex: number): number {
    const { rows, rowLength } = this;
    if (!this.inBits) return rows[member * rowLength + caseIndex];
    return (rows[member * rowLength + (caseIndex >>> 5)] >>> caseIndex) & 1;
  }

  /** Takes a member's row from `source`, where it begins at `from`. */
  write(member: number, source: CaseRow, from: number): void {
    const { rows, rowLength } = this;
    const start = member * rowLength;
    if (rowLength > 32) rows.set(source.subarray(from, from + rowLength), start);
    else for (let index = 0; index < rowLength; index++) rows[start + index] = source[from + index];
    // Bits past the last case would tell equal members apart.
    if (this.inBits) rows[start + rowLength - 1] &= -1 >>> (-this.count & 31);
  }
}
