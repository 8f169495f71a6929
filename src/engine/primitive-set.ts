import { constantOf, type Gene, makeGene, primitiveOf } from './genome.js';
import type { Random } from './random.js';

/** How a primitive's unsigned 32-bit constant is drawn and changed. */
export interface ConstantKind {
  create(random: Random): number;
  mutate(constant: number, random: Random): number;
}

export interface Primitive {
  readonly name: string;
  /** 0 for a terminal. */
  readonly arity: number;
  /** How often one program may use it. Without this, any number of times. */
  readonly maxUses?: number;
  /** A program that leaves this terminal out is illegal, so creation and repair try to include it. */
  readonly required?: boolean;
  readonly constant?: ConstantKind;
  /** In a typed task, the types of its operands and of its value. */
  readonly takes?: readonly string[];
  readonly returns?: string;
}

/** The one type of a task that declares none. */
export const ANY_TYPE = 'any';
/** Past any count of uses, size or depth, and still one of V8's small integers. */
export const UNLIMITED = 2 ** 29;

/** Which primitives make each type, and how small a tree of that type can be. Types are numbered. */
export class Grammar {
  readonly typeNames: string[];
  /** The type of a whole program. */
  readonly root: number = 0;
  /** By primitive. */
  readonly returns: number[];
  readonly takes: number[][];
  /** By type. */
  readonly terminals: number[][];
  readonly operators: number[][];
  /** The sizes of the smallest trees, by depth. The last holds for every greater depth. */
  private readonly least: { byType: number[]; byPrimitive: number[] }[] = [];

  constructor(primitives: readonly Primitive[], rootType: string = ANY_TYPE) {
    const numbers = new Map([[rootType, this.root]]);
    const numberOf = (type: string = ANY_TYPE): number => {
      if (!numbers.has(type)) numbers.set(type, numbers.size);
      return numbers.get(type) as number;
    };
    this.returns = primitives.map(({ returns }) => numberOf(returns));
    this.takes = primitives.map(({ arity, takes }) =>
      Array.from({ length: arity }, (_, at) => numberOf(takes?.[at])),
    );
    this.typeNames = [...numbers.keys()];
    this.terminals = this.typeNames.map(() => []);
    this.operators = this.typeNames.map(() => []);
    for (const [primitive, { arity }] of primitives.entries()) {
      (arity === 0 ? this.terminals : this.operators)[this.returns[primitive]].push(primitive);
    }

    for (let shallower = this.typeNames.map(() => Infinity); ; ) {
      const byPrimitive = this.takes.map((types) => types.reduce((size, type) => size + shallower[type], 1));
      const byType = shallower.map((_, type) =>
        Math.min(...byPrimitive.filter((_, primitive) => this.returns[primitive] === type)),
      );
      this.least.push({ byType, byPrimitive });
      if (byType.every((size, type) => size === shallower[type])) break;
      shallower = byType;
    }
  }

  /** With one type, any operator takes any operand. */
  get hasOneType(): boolean {
    return this.typeNames.length === 1;
  }

  typeOf(gene: Gene): number {
    return this.returns[primitiveOf(gene)];
  }

  /** The fewest nodes in a tree of this type and of at most this depth. Infinity if there is none. */
  leastSize(type: number, depth: number = UNLIMITED): number {
    return this.least[Math.min(depth, this.least.length - 1)].byType[type];
  }

  /** The same, for trees with this primitive at their root. */
  leastSizeUnder(primitive: number, depth: number = UNLIMITED): number {
    return this.least[Math.min(depth, this.least.length - 1)].byPrimitive[primitive];
  }

  /** The types that can occur in a whole program. */
  reachableTypes(): Set<number> {
    const reached = new Set([this.root]);
    for (const type of reached) {
      for (const operator of this.operators[type])
        for (const taken of this.takes[operator]) reached.add(taken);
    }
    return reached;
  }
}

// A constant has far more settings than there are primitives, so most point mutations go to it.
const CONSTANT_MUTATION_SHARE = 0.85;

/** A task's primitives as flat tables, with the ways to draw genes from them. */
export class PrimitiveSet {
  readonly grammar: Grammar = new Grammar(this.all, this.rootType);
  readonly arities: Uint8Array = Uint8Array.from(this.all, ({ arity }) => arity);
  readonly maxUses: Int32Array = Int32Array.from(this.all, ({ maxUses = UNLIMITED }) =>
    Math.min(maxUses, UNLIMITED),
  );
  readonly terminals: number[] = this.where(({ arity }) => arity === 0);
  readonly operators: number[] = this.where(({ arity }) => arity > 0);
  readonly required: number[] = this.where(({ required }) => required);
  /** By primitive: those that can stand in its place, itself included. */
  readonly peers: number[][];
  readonly maxArity: number = Math.max(...this.arities);
  readonly hasConstants: boolean = this.all.some(({ constant }) => constant);
  /** Every program is the one terminal followed by unary steps. */
  readonly isChain: boolean = this.grammar.hasOneType && this.terminals.length === 1 && this.maxArity === 1;

  constructor(
    readonly all: readonly Primitive[],
    private readonly random: Random,
    private readonly rootType?: string,
  ) {
    const signatures = this.grammar.takes.map((takes, index) => `${takes} ${this.grammar.returns[index]}`);
    this.peers = signatures.map((signature) => this.where((_, other) => signatures[other] === signature));
  }

  private where(test: (primitive: Primitive, index: number) => boolean | undefined): number[] {
    return [...this.all.keys()].filter((index) => test(this.all[index], index));
  }

  arityOf(gene: Gene): number {
    return this.arities[primitiveOf(gene)];
  }

  /** The most operators that are sure to fit in `size` genes. */
  operatorsFitting(size: number): number {
    return Math.floor((size - 1) / Math.max(1, this.maxArity));
  }

  isGene(value: number): boolean {
    if (!Number.isInteger(value) || value !== makeGene(primitiveOf(value), constantOf(value))) return false;
    const primitive: Primitive | undefined = this.all[primitiveOf(value)];
    return primitive !== undefined && (primitive.constant !== undefined || constantOf(value) === 0);
  }

  /** A gene of this primitive, with a fresh constant if it takes one. */
  geneOf(primitive: number): Gene {
    if (!this.hasConstants) return primitive;
    return makeGene(primitive, this.all[primitive].constant?.create(this.random) ?? 0);
  }

  randomTerminal(): Gene {
    return this.geneOf(this.terminals[this.random.below(this.terminals.length)]);
  }

  /** A terminal, where a problem has nothing else. */
  randomOperator(): Gene {
    if (this.maxArity === 0) return this.randomTerminal();
    return this.geneOf(this.operators[this.random.below(this.operators.length)]);
  }

  randomToken(): Gene {
    return this.isChain || this.random.chance(0.5) ? this.randomOperator() : this.randomTerminal();
  }

  /** Another gene of the same arity and types: its constant changed, or another primitive. */
  neighbourOf(gene: Gene): Gene {
    const { random } = this;
    const primitive = primitiveOf(gene);
    const peers = this.peers[primitive];
    const constant = this.hasConstants ? this.all[primitive].constant : undefined;
    if (constant && (peers.length === 1 || random.chance(CONSTANT_MUTATION_SHARE))) {
      return makeGene(primitive, constant.mutate(constantOf(gene), random));
    }
    const other = peers[random.below(peers.length - 1)];
    return this.geneOf(other === primitive ? peers[peers.length - 1] : other);
  }
}
