import type { DataSet } from '../data/data-set.js';
import { type Code, Op } from './code.js';
import { type Column, Kernel } from './kernel.js';

export type Rows = Pick<DataSet, 'inputs' | 'target'>;

/** Runs code on some rows, a column at a time. */
export class Machine {
  readonly kernel: Kernel;
  readonly target: Column;
  readonly ones: Column;
  /** The column that holds each node's values after a run. See `run` for which of them last. */
  readonly columns: Int32Array;
  /** Operators applied so far. */
  applications: number = 0;
  private readonly inputs: Column;
  private readonly scratch: Column;

  /** `extraColumns` are left in the kernel for the caller to take. */
  constructor(rows: Rows, maxNodes: number, extraColumns: number) {
    this.kernel = new Kernel(rows.target.length, rows.inputs.length + 2 + maxNodes + extraColumns);
    this.target = this.kernel.take();
    this.ones = this.kernel.take();
    this.inputs = this.kernel.take(rows.inputs.length);
    this.scratch = this.kernel.take(maxNodes);
    this.columns = new Int32Array(maxNodes);
    this.kernel.fill(this.ones, 1);
    this.load(rows);
  }

  /** Takes other rows, no more than it began with. */
  load({ inputs, target }: Rows): void {
    const { kernel } = this;
    kernel.useRows(target.length);
    kernel.view(this.target).set(target);
    for (const [index, input] of inputs.entries())
      kernel.view(this.inputs + index * kernel.stride).set(input);
  }

  /**
   * Computes the subtree at `root`, and returns its column, which is not finite on a row where any step is not.
   * With `keep`, every node's column lasts until the next run. Without it, a few columns are used over and
   * over, and so stay in the cache. A constant operand of `+ - * /` gets no column.
   */
  run(code: Code, root: number, keep: boolean = false): Column {
    const { ops, values, starts } = code;
    const { columns, inputs, scratch } = this;
    const { stride } = this.kernel;
    let held = 0;
    for (let node = starts[root]; node <= root; node++) {
      const op: Op = ops[node];
      if (op === Op.variable) columns[node] = inputs + values[node] * stride;
      if (op >= Op.variable) continue;
      const left = op < Op.sin ? starts[node - 1] - 1 : -1;
      if (ops[node - 1] < Op.variable) held--;
      if (left >= 0 && ops[left] < Op.variable) held--;
      columns[node] = scratch + (keep ? node : held++) * stride;
      if (left < 0) this.transform(op, this.columnOf(code, node - 1, columns[node]), columns[node]);
      else this.combine(code, node, left);
      this.applications++;
    }
    return this.columnOf(code, root, scratch + root * stride);
  }

  /** The root mean squared error of a column, or Infinity. */
  errorOf(column: Column): number {
    const { routines, rows } = this.kernel;
    const squares = routines.distance(column, this.target, rows);
    return squares < Infinity ? Math.sqrt(squares / rows) : Infinity;
  }

  /** A node's column. A constant has none, and is written into `spare`. */
  private columnOf(code: Code, node: number, spare: Column): Column {
    if (code.ops[node] !== Op.constant) return this.columns[node];
    this.kernel.fill(spare, code.values[node]);
    this.columns[node] = spare;
    return spare;
  }

  private transform(op: Op, operand: Column, to: Column): void {
    const { routines, bytes } = this.kernel;
    if (op === Op.exp) routines.exp(operand, to, to + bytes);
    else if (op === Op.log) routines.log(operand, to, to + bytes);
    else if (op === Op.sqrt) routines.sqrt(operand, to, to + bytes);
    else routines.sine(operand, to, to + bytes, op === Op.sin ? 0 : 0.5);
  }

  private combine(code: Code, node: number, left: number): void {
    const { ops, values } = code;
    const { columns } = this;
    const { routines, bytes } = this.kernel;
    const op: Op = ops[node];
    const to = columns[node];
    const end = to + bytes;
    if (ops[node - 1] === Op.constant) {
      const a = this.columnOf(code, left, to);
      const b = values[node - 1];
      if (op <= Op.subtract) routines.scale(a, to, end, 1, op === Op.add ? b : -b);
      else routines.scale(a, to, end, op === Op.multiply ? b : 1 / b, 0);
      return;
    }
    const b = columns[node - 1];
    if (ops[left] === Op.constant) {
      const a = values[left];
      if (op <= Op.subtract) routines.scale(b, to, end, op === Op.add ? 1 : -1, a);
      else if (op === Op.multiply) routines.scale(b, to, end, a, 0);
      else routines.invert(b, to, end, a);
      return;
    }
    const a = columns[left];
    if (op === Op.add) routines.add(a, b, to, end);
    else if (op === Op.subtract) routines.subtract(a, b, to, end);
    else if (op === Op.multiply) routines.multiply(a, b, to, end);
    else routines.divide(a, b, to, end);
  }
}
