import type { DataSet } from '../data/data-set.js';
import { type Code, Op } from './code.js';
import { type Column, Kernel } from './kernel.js';
import { Steps } from './steps.js';

export type Rows = Pick<DataSet, 'inputs' | 'target'>;

/** Runs code on some rows. */
export class Machine {
  readonly kernel: Kernel;
  readonly target: Column;
  readonly ones: Column;
  /** The column that holds each node's values after a run. See `run` for which of them last. */
  readonly columns: Int32Array;
  /** Operators applied so far. */
  applications: number = 0;
  private readonly inputs: Column;
  private readonly steps: Steps;
  private readonly scratch: Column;

  /** `extraColumns` are left in the kernel for the caller to take. */
  constructor(rows: Rows, maxNodes: number, extraColumns: number) {
    this.kernel = new Kernel(
      rows.target.length,
      rows.inputs.length + 2 + maxNodes + extraColumns,
      Steps.bytesFor(maxNodes),
    );
    this.target = this.kernel.take();
    this.ones = this.kernel.take();
    this.inputs = this.kernel.take(rows.inputs.length);
    this.scratch = this.kernel.take(maxNodes);
    this.columns = new Int32Array(maxNodes);
    this.steps = new Steps(this.kernel, this.columns);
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
   * With `keep`, every node has its column until the next run, but for a constant operand of `+ - * /`.
   */
  run(code: Code, root: number, keep: boolean = false): Column {
    const { ops, values, starts } = code;
    const { columns, inputs, scratch } = this;
    const { stride } = this.kernel;
    for (let node = starts[root]; node <= root; node++) {
      const op: Op = ops[node];
      columns[node] = op === Op.variable ? inputs + values[node] * stride : scratch + node * stride;
      if (op < Op.variable) this.applications++;
      if (op >= Op.sin && op < Op.variable)
        this.transform(op, this.compute(code, node - 1, keep), columns[node]);
    }
    return this.compute(code, root, keep);
  }

  /** The root mean squared error of a column, or Infinity. */
  errorOf(column: Column): number {
    const { routines, rows } = this.kernel;
    const squares = routines.distance(column, this.target, rows);
    return squares < Infinity ? Math.sqrt(squares / rows) : Infinity;
  }

  /** Fills a node's column, given those of the variables and functions beneath it. */
  private compute(code: Code, node: number, keep: boolean): Column {
    if (code.ops[node] < Op.sin || code.ops[node] === Op.constant) this.steps.run(code, node, keep);
    return this.columns[node];
  }

  private transform(op: Op, operand: Column, to: Column): void {
    const { routines, bytes } = this.kernel;
    if (op === Op.exp) routines.exp(operand, to, to + bytes);
    else if (op === Op.log) routines.log(operand, to, to + bytes);
    else if (op === Op.sqrt) routines.sqrt(operand, to, to + bytes);
    else routines.sine(operand, to, to + bytes, op === Op.sin ? 0 : 0.5);
  }
}
