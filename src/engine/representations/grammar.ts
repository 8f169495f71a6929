import { type Gene, primitiveOf } from '../genome.js';
import type { Primitive } from '../task.js';

/** The one type of a task that declares none. */
export const ANY_TYPE = 'any';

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
  /** By depth, then by type. The last row holds for every greater depth. */
  private readonly leastSizes: number[][];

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

    this.leastSizes = [this.terminals.map(({ length }) => (length > 0 ? 1 : Infinity))];
    for (let depth = 1; ; depth++) {
      const shallower = this.leastSizes[depth - 1];
      const sizes = this.operators.map((operators, type) =>
        Math.min(shallower[type], ...operators.map((operator) => this.leastSizeUnder(operator, depth))),
      );
      if (sizes.every((size, type) => size === shallower[type])) break;
      this.leastSizes.push(sizes);
    }
  }

  typeOf(gene: Gene): number {
    return this.returns[primitiveOf(gene)];
  }

  /** The fewest nodes in a tree of this type and of at most this depth. Infinity if there is none. */
  leastSize(type: number, depth: number = Infinity): number {
    return depth < 0 ? Infinity : this.leastSizes[Math.min(depth, this.leastSizes.length - 1)][type];
  }

  /** The same, for trees with this operator at their root. */
  leastSizeUnder(operator: number, depth: number = Infinity): number {
    let size = 1;
    for (const type of this.takes[operator]) size += this.leastSize(type, depth - 1);
    return size;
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
