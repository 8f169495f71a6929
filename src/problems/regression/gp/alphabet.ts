import {
  constantOf,
  type Gene,
  MAX_PRIMITIVES,
  makeGene,
  primitiveOf,
  type ReadonlyGenome,
} from '../../../engine/genome.js';
import type { Child } from '../../../engine/operators.js';
import type { ConstantKind, Primitive } from '../../../engine/primitive-set.js';
import type { Random } from '../../../engine/random.js';
import { isNumber } from '../formula/formula.js';
import { OPERATORS } from '../formula/operators.js';
import { ARITY_OF, type Code, Op, opOf } from '../kernel/code.js';
import { exp, log } from '../kernel/kernel.js';
import type { Setup } from '../setup.js';

const float = new Float32Array(1);
const bits = new Uint32Array(float.buffer);
const LARGEST_FLOAT = 3.4e38;
const FAR = 1e36;

/** The nearest constant that a gene can hold. */
export function asFloat(value: number): number {
  return Math.fround(Math.max(-LARGEST_FLOAT, Math.min(LARGEST_FLOAT, value))) || 0;
}

function bitsOf(value: number): number {
  float[0] = asFloat(value);
  return bits[0];
}

function floatOf(constant: number): number {
  bits[0] = constant;
  return float[0];
}

/** Between `low` and `high`, with each order of magnitude as likely as the next. */
export function drawMagnitude(random: Pick<Random, 'fraction'>, low: number, high: number): number {
  return low * exp(random.fraction() * log(high / low));
}

const FLOAT: ConstantKind = {
  create: (random) => bitsOf(drawMagnitude(random, 0.1, 10) * (random.chance(0.5) ? 1 : -1)),
  mutate: (constant, random) =>
    bitsOf((floatOf(constant) || 1) * drawMagnitude(random, 0.5, 2) * (random.chance(0.1) ? -1 : 1)),
};

/** The genes of a problem: its operators, then its variables, then its constants. */
export class Alphabet {
  readonly primitives: Primitive[] = [];
  /** By primitive. */
  readonly ops: Op[] = [];
  /** A listed constant's value, or a variable's number. */
  private readonly values = new Float64Array(MAX_PRIMITIVES);
  /** The primitive whose genes carry a float, or -1. */
  private readonly free: number;

  constructor({ operators, constants, train }: Setup) {
    const add = (primitive: Primitive, op: Op, value: number): void => {
      this.values[this.primitives.length] = value;
      this.primitives.push(primitive);
      this.ops.push(op);
    };
    for (const name of OPERATORS)
      if (operators.includes(name)) add({ name, arity: ARITY_OF[opOf(name)] }, opOf(name), 0);
    for (const [index, name] of train.variables.entries()) add({ name, arity: 0 }, Op.variable, index);
    this.free = constants === 'fit' ? this.primitives.length : -1;
    // No variable has a space in its name.
    if (constants === 'fit') add({ name: 'a constant', arity: 0, constant: FLOAT }, Op.constant, 0);
    else if (constants !== 'none')
      for (const value of constants) add({ name: String(value), arity: 0 }, Op.constant, value);
  }

  opOf(gene: Gene): Op {
    return this.ops[primitiveOf(gene)];
  }

  /** The gene of an operator, or of the first variable; -1 if there is none. */
  geneFor(op: Op): Gene {
    return this.ops.indexOf(op);
  }

  readonly has = (op: Op): boolean => this.ops.includes(op);

  /** Only where constants are fitted. */
  constant(value: number): Gene {
    return makeGene(this.free, bitsOf(value));
  }

  /** The gene of a number in an `rpn`, however it is spelled. */
  geneOf(token: string): Gene | undefined {
    if (!isNumber(token)) return undefined;
    if (this.free >= 0) return this.constant(Number(token));
    const listed = this.primitives.findIndex(({ name }) => name === String(Number(token)));
    return listed < 0 ? undefined : listed;
  }

  /** Where constants are fitted. One that no float can hold becomes a product of several. */
  encode({ ops, values, length }: Code, child: Child): void {
    const write = (value: number): void => {
      const size = Math.abs(value);
      const part = size > FAR && size < Infinity ? FAR : size < 1 / FAR && size > 0 ? 1 / FAR : undefined;
      child.push(this.constant(part ?? value));
      if (!part) return;
      write(value / asFloat(part));
      child.push(this.geneFor(Op.multiply));
    };
    for (let node = 0; node < length; node++)
      if (ops[node] === Op.constant) write(values[node]);
      else child.push(this.geneFor(ops[node]) + (ops[node] === Op.variable ? values[node] : 0));
  }

  decode({ genes, length }: ReadonlyGenome, code: Code): void {
    code.length = 0;
    for (let index = 0; index < length; index++) {
      const primitive = primitiveOf(genes[index]);
      code.push(
        this.ops[primitive],
        primitive === this.free ? floatOf(constantOf(genes[index])) : this.values[primitive],
      );
    }
  }
}
