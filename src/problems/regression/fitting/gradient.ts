import { type Code, Op } from '../kernel/code.js';
import type { Column } from '../kernel/kernel.js';
import type { Machine } from '../kernel/machine.js';

/** The derivative by the constant at `node` is `factor` times `column`, which lasts until the next run. */
export type OnDerivative = (node: number, column: Column, factor: number) => void;

/** Derivatives of a formula by its constants, by the chain rule from the root down. */
export class Gradient {
  private readonly machine: Machine;
  /** A column for each node. */
  private readonly scratch: Column;

  constructor(machine: Machine, maxNodes: number) {
    this.machine = machine;
    this.scratch = machine.kernel.take(maxNodes);
  }

  /** Returns the subtree's own column. */
  differentiate(code: Code, root: number, onDerivative: OnDerivative): Column {
    const { ops, values, starts } = code;
    const { columns, ones, kernel } = this.machine;
    const { routines, bytes, stride } = kernel;
    const result = this.machine.run(code, root, true);

    /** `factor` times `column` is the derivative by the parent; the parent's by `node` is multiplied in. */
    const descend = (node: number, parent: number, column: Column, factor: number): void => {
      let first = starts[node];
      while (first <= node && ops[first] !== Op.constant) first++;
      if (first > node) return;
      const to = this.scratch + node * stride;
      const end = to + bytes;
      const op: Op = ops[parent];
      const isLast = node === parent - 1;
      const times = (other: Column): Column => {
        if (column === ones) return other;
        routines.multiply(column, other, to, end);
        return to;
      };
      if (op <= Op.subtract) visit(node, column, op === Op.subtract && isLast ? -factor : factor);
      else if (op === Op.exp) visit(node, times(columns[parent]), factor);
      else if (op === Op.sin || op === Op.cos) {
        const wave = op === Op.sin ? 0.5 : 0;
        if (ops[node] === Op.constant) kernel.fill(to, values[node]);
        routines.sine(ops[node] === Op.constant ? to : columns[node], to, end, wave);
        visit(node, times(to), op === Op.sin ? factor : -factor);
      } else if (op === Op.multiply) {
        const other = isLast ? code.leftOf(parent) : parent - 1;
        if (ops[other] === Op.constant) visit(node, column, factor * values[other]);
        else visit(node, times(columns[other]), factor);
      } else {
        // What is left divides: 1 / a for log a, 1 / (2 sqrt a), and 1 / b or -(a / b) / b for a / b.
        const divisor = op === Op.sqrt ? parent : parent - 1;
        const isDenominator = op === Op.divide && isLast;
        const dividend = isDenominator ? times(columns[parent]) : column;
        const scaled = factor * (isDenominator ? -1 : op === Op.sqrt ? 0.5 : 1);
        if (ops[divisor] === Op.constant) visit(node, dividend, scaled / values[divisor]);
        else {
          routines.divide(dividend, columns[divisor], to, end);
          visit(node, to, scaled);
        }
      }
    };

    const visit = (node: number, column: Column, factor: number): void => {
      if (ops[node] === Op.constant) onDerivative(node, column, factor);
      if (ops[node] < Op.sin) descend(code.leftOf(node), node, column, factor);
      if (ops[node] < Op.variable) descend(node - 1, node, column, factor);
    };

    visit(root, ones, 1);
    return result;
  }
}
