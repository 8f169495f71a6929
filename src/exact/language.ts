/** What programs give on all cases: a number for each case, or a bit for each in words of 32. */
export type Cells = Float64Array | Int32Array;

export interface Leaf<Outputs extends Cells = Cells> {
  name: string;
  /** A type. A language without types gives everything the same one. */
  gives: string;
  outputs: Outputs;
}

export interface Operator<Outputs extends Cells = Cells> {
  name: string;
  takes: readonly string[];
  gives: string;
  /** Its two operands can be swapped, and the outputs stay exactly the same. */
  commutes?: boolean;
  /**
   * Computes cells `from` up to `to` of a program's outputs. `result` and each of `operands` is the place in
   * `cells` where a program's outputs begin. False where the program is illegal.
   */
  apply(cells: Outputs, result: number, operands: Int32Array, from: number, to: number): boolean;
}

/** The programs to enumerate. It says nothing of what they should compute, so instances can share it. */
export interface Language<Outputs extends Cells = Cells> {
  leaves: readonly Leaf<Outputs>[];
  operators: readonly Operator<Outputs>[];
  /** The type of a whole program. */
  returns: string;
  /** The most nodes in a program. */
  maxSize: number;
  /** What computing a cell costs, where a gate on one word costs 1. */
  cellCost: number;
}

/** What programs should compute, and how they are judged. */
export interface Target<Outputs extends Cells = Cells> {
  /** The error of the outputs at `at`. From the first `count` cells alone, it is never more than from all. */
  error(cells: Outputs, at: number, count: number): number;
  /** What the answer has around the program, as `a * f + b` has two operations and four nodes around `f`. */
  around?: { operations: number; size: number };
  /** The outputs sought, where `error` counts the bits that differ from them. */
  bits?: Int32Array;
}

/** Thrown by a table or an operator that has used up its memory. The proof ends at the level before. */
export class OutOfRoom extends Error {}

/** The cells of one program's outputs. */
export function widthOf({ leaves }: Language): number {
  return leaves[0].outputs.length;
}

/** Whether every program of more operations has too many nodes. */
export function isLongest({ operators, maxSize }: Language, operations: number): boolean {
  return operators.every(({ takes }) => 1 + (operations + 1) * takes.length > maxSize);
}

export function maxArityOf({ operators }: Language): number {
  return operators.reduce((most, { takes }) => Math.max(most, takes.length), 0);
}
