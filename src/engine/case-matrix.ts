import type { CaseErrors } from './standings.js';

export type CaseRow = Float64Array | Int32Array;

export function rowLengthOf(row: CaseRow | undefined, cases: number): number {
  return row instanceof Int32Array ? (cases + 31) >>> 5 : cases;
}

/** A population's errors by case, in the form in which its scorer gives them. */
export class CaseMatrix implements CaseErrors {
  readonly count: number;
  readonly rows: CaseRow;
  readonly rowLength: number;
  private readonly inBits: boolean;

  constructor(capacity: number, count: number, example: CaseRow) {
    this.count = count;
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
