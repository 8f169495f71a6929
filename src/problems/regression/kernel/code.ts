import {
  BINARY_OPERATORS,
  binary,
  type Formula,
  nodesOf,
  number,
  OPERATORS,
  UNARY_OPERATORS,
  unary,
  variable,
} from '../formula/formula.js';

/** The operators in the order of `OPERATORS`, then the leaves. */
export enum Op {
  add,
  subtract,
  multiply,
  divide,
  sin,
  cos,
  exp,
  log,
  sqrt,
  variable,
  constant,
}

/** A formula as flat postfix, with its constants in doubles. A node is known by its position. */
export class Code {
  readonly ops: Uint8Array;
  /** A constant's value, or a variable's number. */
  readonly values: Float64Array;
  /** The same as bits, two words for each, to hash. */
  readonly words: Int32Array;
  /** Where each node's subtree begins. */
  readonly starts: Int32Array;
  length: number = 0;

  constructor(capacity: number) {
    this.ops = new Uint8Array(capacity);
    this.values = new Float64Array(capacity);
    this.words = new Int32Array(this.values.buffer);
    this.starts = new Int32Array(capacity);
  }

  static of(formula: Formula, variables: readonly string[]): Code {
    const nodes = nodesOf(formula);
    const code = new Code(nodes.length);
    for (const node of nodes) {
      if (node.kind === 'number') code.push(Op.constant, node.value);
      else if (node.kind === 'variable') code.push(Op.variable, variables.indexOf(node.name));
      else code.push(OPERATORS.indexOf(node.operator), 0);
    }
    return code;
  }

  push(op: Op, value: number): void {
    const { starts } = this;
    const node = this.length++;
    this.ops[node] = op;
    this.values[node] = value;
    if (op >= Op.variable) starts[node] = node;
    else starts[node] = starts[op >= Op.sin ? node - 1 : starts[node - 1] - 1];
  }

  /** The first operand of a binary node. The last operand of any node lies just before it. */
  leftOf(node: number): number {
    return this.starts[node - 1] - 1;
  }

  sizeAt(root: number): number {
    return root - this.starts[root] + 1;
  }

  operationsAt(root: number): number {
    let operations = 0;
    for (let node = this.starts[root]; node <= root; node++) operations += +(this.ops[node] < Op.variable);
    return operations;
  }

  /** The positions of the constants under `root`. */
  constantsAt(root: number): number[] {
    const found: number[] = [];
    for (let node = this.starts[root]; node <= root; node++)
      if (this.ops[node] === Op.constant) found.push(node);
    return found;
  }

  formulaAt(root: number, variables: readonly string[]): Formula {
    const op = this.ops[root];
    if (op === Op.constant) return number(this.values[root]);
    if (op === Op.variable) return variable(variables[this.values[root]]);
    const last = this.formulaAt(root - 1, variables);
    if (op >= Op.sin) return unary(UNARY_OPERATORS[op - Op.sin], last);
    return binary(BINARY_OPERATORS[op], this.formulaAt(this.leftOf(root), variables), last);
  }
}
