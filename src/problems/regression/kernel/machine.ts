import type { DataSet } from '../data/data-set.js';
import { type Measured, weightsOf } from '../loss.js';
import { ARITY_OF, type Code, OPERATOR_OF, Op } from './code.js';
import { type Column, Kernel, Step, TILE_BYTES } from './kernel.js';

const STEP_BYTES = 12;
const STEPS_A_NODE = 4;
/** The masks for a column with every row, and for a tile. */
const WHOLE = -1;
const TILE = 0;

/** By `Op`, the two steps of an operator that is computed in the registers. */
const STEPS_OF = Array.from(ARITY_OF, (_, op) => {
  const kernel = OPERATOR_OF[op]?.kernel;
  return Array.isArray(kernel) ? kernel.map((name) => Step[name]) : null;
});
/** And the routine of any other. */
const ROUTINE_OF = Array.from(ARITY_OF, (_, op) => {
  const kernel = OPERATOR_OF[op]?.kernel;
  return typeof kernel === 'function' ? kernel : null;
});

/** Computes the arithmetic at the top of a subtree in one pass over the rows. */
class Steps {
  private readonly words: Int32Array;
  private readonly first: number;
  /** One for each node. It holds a constant, or an operand while the other is computed. */
  private readonly tiles: number;
  private next: number = 0;

  static bytesFor(maxNodes: number): number {
    return maxNodes * (STEPS_A_NODE * STEP_BYTES + TILE_BYTES);
  }

  /** `columns` says where each node's values are, or are to go. */
  constructor(
    private readonly kernel: Kernel,
    private readonly columns: Int32Array,
  ) {
    this.words = new Int32Array(kernel.doubles.buffer);
    this.first = kernel.take(columns.length, STEPS_A_NODE * STEP_BYTES);
    this.tiles = kernel.take(columns.length, TILE_BYTES);
  }

  /** Writes the column of `root`, and with `keep` those of the operators on the way. */
  run(code: Code, root: number, keep: boolean): void {
    this.next = this.first;
    this.compile(code, root, keep);
    if (!keep || code.ops[root] === Op.constant) this.add(Step.store, this.columns[root], WHOLE);
    this.add(Step.end, 0, TILE);
    this.kernel.routines.runSteps(this.first);
  }

  /** Adds the steps that make the running value a node's. */
  private compile(code: Code, node: number, keep: boolean): void {
    const { ops } = code;
    const steps = STEPS_OF[ops[node]];
    if (steps === null) {
      this.withOperand(Step.load, code, node);
      return;
    }
    const left = code.leftOf(node);
    const right = node - 1;
    if (STEPS_OF[ops[right]] === null) {
      this.compile(code, left, keep);
      this.withOperand(steps[0], code, right);
    } else if (STEPS_OF[ops[left]] === null) {
      this.compile(code, right, keep);
      this.withOperand(steps[1], code, left);
    } else {
      const tile = this.tiles + right * TILE_BYTES;
      this.compile(code, right, keep);
      this.add(Step.store, tile, TILE);
      this.compile(code, left, keep);
      this.add(steps[0], tile, TILE);
    }
    if (keep) this.add(Step.store, this.columns[node], WHOLE);
  }

  /** A step with a node that has its column already, or is a constant and needs only a tile. */
  private withOperand(step: Step, { ops, values }: Code, node: number): void {
    if (ops[node] !== Op.constant) {
      this.add(step, this.columns[node], WHOLE);
      return;
    }
    const { doubles } = this.kernel;
    const tile = this.tiles + node * TILE_BYTES;
    // Multiplying is far quicker than dividing.
    const value = step === Step.divide ? 1 / values[node] : values[node];
    for (let at = tile >> 3; at < (tile + TILE_BYTES) >> 3; at++) doubles[at] = value;
    this.add(step === Step.divide ? Step.multiply : step, tile, TILE);
  }

  private add(step: Step, column: Column, mask: number): void {
    const at = this.next >> 2;
    this.words[at] = step;
    this.words[at + 1] = column;
    this.words[at + 2] = mask;
    this.next += STEP_BYTES;
  }
}

export type Rows = Pick<DataSet, 'inputs'> & Measured;

/** Runs code on some rows. */
export class Machine {
  readonly kernel: Kernel;
  readonly target: Column;
  readonly ones: Column;
  /** The square root of each row's weight, which is `ones` itself where all rows count alike. */
  scales: Column = 0;
  leastScale: number = 1;
  totalWeight: number = 0;
  /** The column that holds each node's values after a run. See `run` for which of them last. */
  readonly columns: Int32Array;
  /** Operators applied so far. */
  applications: number = 0;
  private readonly inputs: Column;
  private readonly steps: Steps;
  private readonly scratch: Column;
  /** For the scales, the residual and its slope. */
  private readonly own: Column[];
  private isRelative: boolean = false;

  /** `extraColumns` are left in the kernel for the caller to take. */
  constructor(rows: Rows, maxNodes: number, extraColumns: number) {
    this.kernel = new Kernel(
      rows.target.length,
      rows.inputs.length + 5 + maxNodes + extraColumns,
      Steps.bytesFor(maxNodes),
    );
    this.target = this.kernel.take();
    this.ones = this.kernel.take();
    this.inputs = this.kernel.take(rows.inputs.length);
    this.scratch = this.kernel.take(maxNodes);
    this.own = [this.kernel.take(), this.kernel.take(), this.kernel.take()];
    this.columns = new Int32Array(maxNodes);
    this.steps = new Steps(this.kernel, this.columns);
    this.kernel.view(this.ones).fill(1);
    this.load(rows);
  }

  /** Takes other rows, no more than it began with. */
  load(rows: Rows): void {
    const { kernel } = this;
    const { inputs, target } = rows;
    const weights = weightsOf(rows);
    kernel.useRows(target.length);
    this.isRelative = rows.loss === 'relative';
    this.scales = weights ? this.own[0] : this.ones;
    if (weights) kernel.view(this.scales).set(weights.map(Math.sqrt));
    this.leastScale = Math.sqrt(weights?.reduce((least, weight) => Math.min(least, weight)) ?? 1);
    this.totalWeight = kernel.routines.dot(this.scales, this.scales);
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
    const { routines, stride } = this.kernel;
    for (let node = starts[root]; node <= root; node++) {
      const op: Op = ops[node];
      columns[node] = op === Op.variable ? inputs + values[node] * stride : scratch + node * stride;
      if (op === Op.variable || op === Op.constant) continue;
      this.applications++;
      const routine = ROUTINE_OF[op];
      if (routine === null) continue;
      const b = this.compute(code, node - 1, keep);
      const a = ARITY_OF[op] === 2 ? this.compute(code, code.leftOf(node), keep) : b;
      const constant = ops[node - 1] === Op.constant ? values[node - 1] : NaN;
      routine(routines, columns[node], a, b, constant);
    }
    return this.compute(code, root, keep);
  }

  /** The root mean square of a column's residual, or Infinity. */
  errorOf(column: Column): number {
    const { routines, rows } = this.kernel;
    const residual = this.scales === this.ones ? undefined : this.residualOf(column);
    const squares =
      residual === undefined ? routines.distance(column, this.target) : routines.dot(residual, residual);
    return squares < Infinity ? Math.sqrt(squares / rows) : Infinity;
  }

  /** What a column lacks of the target, by the rows' loss. It lasts until the next call. */
  residualOf(column: Column): Column {
    const { routines } = this.kernel;
    const to = this.own[1];
    if (this.isRelative) {
      routines.log(to, routines.divide(to, this.target, column));
      routines.multiply(to, to, this.target);
    } else routines.addScaled(to, this.target, column, -1);
    return this.weighed(to, to);
  }

  /** How fast the residual falls as the column rises. */
  slopeOf(column: Column): Column {
    const to = this.own[2];
    return this.isRelative
      ? this.weighed(to, this.kernel.routines.divide(to, this.target, column))
      : this.scales;
  }

  /** A column times the scales. It is written at `to`, unless they are all 1. */
  weighed(to: Column, column: Column): Column {
    return this.scales === this.ones ? column : this.kernel.routines.multiply(to, column, this.scales);
  }

  /** Writes at `to` a weighed column less its mean, and returns the mean. */
  centre(to: Column, weighed: Column): number {
    const { routines } = this.kernel;
    const mean = routines.dot(weighed, this.scales) / this.totalWeight;
    routines.addScaled(to, weighed, this.scales, -mean);
    return mean;
  }

  /** Fills a node's column, given those of the variables and functions beneath it. */
  private compute(code: Code, node: number, keep: boolean): Column {
    if (STEPS_OF[code.ops[node]] !== null || code.ops[node] === Op.constant) this.steps.run(code, node, keep);
    return this.columns[node];
  }
}
