import { randomSetBit } from '../../../engine/bits.js';
import type { Random } from '../../../engine/random.js';
import { Gate } from '../gates.js';
import type { Formula } from './formula.js';
import type { Demand } from './seen-formulas.js';

/** What one place in a formula must give for the whole to be right, in the rows where that place decides. */
export class Hole implements Demand {
  readonly outputs: Int32Array;
  readonly rows: Int32Array;
  /** Gates inverted so far. */
  inversions: number = 0;
  private readonly formula: Formula;
  private readonly wrong: Int32Array;

  constructor(formula: Formula) {
    const { words } = formula.rows;
    this.formula = formula;
    this.outputs = new Int32Array(words);
    this.rows = new Int32Array(words);
    this.wrong = new Int32Array(words);
  }

  /** Opens in place of `node`, which lies under `root`. */
  replace(node: number, root: number): void {
    const { formula, outputs, rows, wrong } = this;
    const { columns, columnAt } = formula;
    rows.fill(-1);
    rows[rows.length - 1] = formula.rows.lastMask;
    for (let above = root; above !== node; this.inversions++) above = this.descend(above, node);
    formula.writeWrongRows(root, wrong);
    for (let word = 0; word < rows.length; word++)
      outputs[word] = columns[columnAt[node] + word] ^ wrong[word];
  }

  /** Keeps the node after all, and moves to the other operand of a new `and` or `or` above it. */
  join(node: number, gate: Gate): void {
    this.keepRowsWhere(node, gate === Gate.and);
    this.inversions++;
  }

  /** One of the demanded rows that the formula has wrong, or -1. */
  drawWrongRow(random: Random): number {
    const { rows, wrong } = this;
    for (let word = 0; word < rows.length; word++) wrong[word] &= rows[word];
    return randomSetBit(wrong, random);
  }

  /** Asks only that the right rows stay right. */
  waiveWrongRows(): void {
    const { rows, wrong } = this;
    for (let word = 0; word < rows.length; word++) rows[word] &= ~wrong[word];
  }

  demandRow(row: number): void {
    this.rows[row >>> 5] |= 1 << row;
  }

  /** Gives the operand of `above` that holds `node`, and drops the rows in which the others hide it. */
  private descend(above: number, node: number): number {
    const { formula, rows } = this;
    const { columns, columnAt, starts } = formula;
    const gate = formula.gateAt(above);
    const last = above - 1;
    const beforeLast = starts[last] - 1;
    const operand = node > beforeLast ? last : beforeLast;
    if (gate <= Gate.nor) {
      this.keepRowsWhere(last + beforeLast - operand, gate === Gate.and || gate === Gate.nand);
    } else if (gate === Gate.if) {
      const condition = starts[beforeLast] - 1;
      if (node <= condition) {
        for (let word = 0; word < rows.length; word++) {
          rows[word] &= columns[columnAt[beforeLast] + word] ^ columns[columnAt[last] + word];
        }
        return condition;
      }
      this.keepRowsWhere(condition, operand === beforeLast);
    }
    return operand;
  }

  private keepRowsWhere(node: number, output: boolean): void {
    const { rows } = this;
    const { columns } = this.formula;
    const column = this.formula.columnAt[node];
    const negation = output ? 0 : -1;
    for (let word = 0; word < rows.length; word++) rows[word] &= columns[column + word] ^ negation;
  }
}
