import { postorder } from '../../../engine/program-tree.js';
import { call, type Formula, leaf, operatorOf } from '../formula/formula.js';
import { OPERATOR_TABLE, OPERATORS, type Operator, type OperatorName } from '../formula/operators.js';
import { isRound } from './kernel.js';

/**
 * A node's kind as a small number, in the order of `NAME_OF`. Only the leaves and the operators of which sums
 * and products are made have names, which the build turns into constants. `opOf` numbers the others.
 */
export enum Op {
  variable,
  constant,
  add,
  subtract,
  multiply,
  divide,
  power,
}

/** By `Op`. Those of the leaves are empty. */
const NAME_OF = ['', '', ...new Set(['+', '-', '*', '/', '^', ...OPERATORS])] as OperatorName[];

export const opOf = (name: OperatorName): Op => NAME_OF.indexOf(name);

/** These are by `Op` too, and a leaf has only an arity. */
export const OPERATOR_OF: readonly Operator[] = NAME_OF.map((name) => OPERATOR_TABLE[name]);
export const ARITY_OF = Uint8Array.from(OPERATOR_OF, (operator) => operator?.arity ?? 0);

export const joinsTerms = (op: Op): boolean => op === Op.add || op === Op.subtract;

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
  /** The positions of the fitted numbers, for a caller who knows better than `isFitted`. */
  fitted: readonly number[] | undefined = undefined;

  constructor(capacity: number) {
    this.ops = new Uint8Array(capacity);
    this.values = new Float64Array(capacity);
    this.words = new Int32Array(this.values.buffer);
    this.starts = new Int32Array(capacity);
  }

  static of(formula: Formula, variables: readonly string[]): Code {
    const nodes = postorder(formula);
    const code = new Code(nodes.length);
    for (const node of nodes) {
      const operator = operatorOf(node);
      if (operator) code.push(opOf(operator), 0);
      else if (typeof node.label === 'number') code.push(Op.constant, node.label);
      else code.push(Op.variable, variables.indexOf(node.label));
    }
    return code;
  }

  get root(): number {
    return this.length - 1;
  }

  /** Nodes past its capacity are counted, but not kept. */
  get overflows(): boolean {
    return this.length > this.ops.length;
  }

  push(op: Op, value: number): void {
    const { starts } = this;
    const node = this.length++;
    this.ops[node] = op;
    this.values[node] = value;
    const arity = ARITY_OF[op];
    starts[node] = arity === 0 ? node : starts[arity === 1 ? node - 1 : starts[node - 1] - 1];
  }

  /** The first operand of a binary node. The last operand of any node lies just before it. */
  leftOf(node: number): number {
    return this.starts[node - 1] - 1;
  }

  /** Those of an operator. */
  operandsOf(node: number): number[] {
    return ARITY_OF[this.ops[node]] === 2 ? [this.leftOf(node), node - 1] : [node - 1];
  }

  sizeAt(root: number): number {
    return root - this.starts[root] + 1;
  }

  operationsAt(root: number): number {
    let operations = 0;
    for (let node = this.starts[root]; node <= root; node++) operations += +(ARITY_OF[this.ops[node]] > 0);
    return operations;
  }

  /** Whether a node is a number that tuning may change. The 2 of x^2 and the 1 of 1 - x belong to the form. */
  isFitted(node: number): boolean {
    const { ops, values, starts, root } = this;
    if (this.fitted) return this.fitted.includes(node);
    if (ops[node] !== Op.constant || !isRound(values[node])) return ops[node] === Op.constant;
    let parent = node + 1;
    while (parent <= root && starts[parent] > node) parent++;
    if (parent > root) return true;
    return ops[parent] === Op.power
      ? parent > node + 1
      : !joinsTerms(ops[parent]) || Math.abs(values[node]) !== 1;
  }

  /** The positions of the fitted constants under `root`. */
  constantsAt(root: number): number[] {
    const found: number[] = [];
    for (let node = this.starts[root]; node <= root; node++) if (this.isFitted(node)) found.push(node);
    return found;
  }

  formulaAt(root: number, variables: readonly string[]): Formula {
    const op = this.ops[root];
    if (op === Op.constant) return leaf(this.values[root]);
    if (op === Op.variable) return leaf(variables[this.values[root]]);
    return call(NAME_OF[op], ...this.operandsOf(root).map((node) => this.formulaAt(node, variables)));
  }
}
