import { type Genome, primitiveOf, type ReadonlyGenome } from '../engine/genome.js';
import type { Child } from '../engine/operators.js';
import type { PrimitiveSet } from '../engine/primitive-set.js';
import type { Random } from '../engine/random.js';

export interface RepresentationOptions {
  primitives: PrimitiveSet;
  random: Random;
  maxProgramSize: number;
  maxSize: number | 'auto';
  creation: 'ramped' | 'full';
  /** Whether repair adds the required terminals that a program lacks. */
  completes: boolean;
}

/** Finds, grows and mends well-formed postfix, which both representations need. */
export class Postfix {
  private readonly primitives: PrimitiveSet;
  private readonly random: Random;
  private readonly usesLeft: Int32Array;
  private readonly spare: Int32Array;

  constructor(primitives: PrimitiveSet, random: Random) {
    this.primitives = primitives;
    this.random = random;
    this.usesLeft = new Int32Array(primitives.maxUses.length);
    this.spare = new Int32Array(primitives.maxUses.length);
  }

  subtreeStart({ genes }: ReadonlyGenome, root: number): number {
    const { arities } = this.primitives;
    let start = root;
    for (let open = arities[primitiveOf(genes[root])]; open > 0 && start > 0; ) {
      open += arities[primitiveOf(genes[--start])] - 1;
    }
    return start;
  }

  grow(child: Child, operators: number): void {
    const { primitives } = this;
    if (operators <= 0 || primitives.maxArity === 0) {
      child.push(primitives.randomTerminal());
      return;
    }
    const operator = primitives.randomOperator();
    let unspent = operators - 1;
    for (let operands = primitives.arityOf(operator); operands > 1; operands--) {
      const share = this.random.below(unspent + 1);
      this.grow(child, share);
      unspent -= share;
    }
    this.grow(child, unspent);
    child.push(operator);
  }

  /** The most operators that are sure to fit in `size` genes. */
  operatorsFitting(size: number): number {
    return Math.floor((size - 1) / Math.max(1, this.primitives.maxArity));
  }

  /** Every primitive's allowance, as a table for the caller to count down. */
  freshUses(): Int32Array {
    const { usesLeft } = this;
    const { maxUses } = this.primitives;
    for (let primitive = 0; primitive < usesLeft.length; primitive++)
      usesLeft[primitive] = maxUses[primitive];
    return usesLeft;
  }

  /** Swaps each gene that is used too often for an unused one of its arity. False if there is none. */
  enforceUses(program: Genome): boolean {
    const { genes, length } = program;
    const usesLeft = this.freshUses();
    let signs = 0;
    for (let index = 0; index < length; index++) signs |= --usesLeft[primitiveOf(genes[index])];
    if (signs >= 0) return true;

    // Starting anywhere makes either of two copies the one that goes.
    let index = this.random.below(length);
    for (let visited = 0; visited < length; visited++) {
      const primitive = primitiveOf(genes[index]);
      if (usesLeft[primitive] < 0) {
        const replacement = this.takeSpare(this.primitives.arities[primitive]);
        if (replacement < 0) return false;
        usesLeft[primitive]++;
        genes[index] = this.primitives.geneOf(replacement);
      }
      if (++index === length) index = 0;
    }
    return true;
  }

  /** Whether a required terminal is missing from the program that `enforceUses` saw last. */
  isIncomplete(): boolean {
    for (const terminal of this.primitives.required) if (this.isUnused(terminal)) return true;
    return false;
  }

  /** Joins each missing required terminal to a random node of that program, as far as there is room. */
  complete(program: Genome): void {
    const { primitives, random } = this;
    for (const terminal of primitives.required) {
      if (!this.isUnused(terminal) || program.length + 2 > program.genes.length) continue;
      const operator = this.takeSpare(2);
      if (operator < 0) return;
      const root = random.below(program.length);
      const place = random.chance(0.5) ? root + 1 : this.subtreeStart(program, root);
      program.insert(root + 1, primitives.geneOf(operator));
      program.insert(place, primitives.geneOf(terminal));
    }
  }

  private isUnused(primitive: number): boolean {
    return this.usesLeft[primitive] === this.primitives.maxUses[primitive];
  }

  /** A random primitive of this arity that may still be used, or -1. */
  private takeSpare(arity: number): number {
    const { usesLeft, spare } = this;
    const peers = this.primitives.withArity(arity);
    let count = 0;
    for (let index = 0; index < peers.length; index++) {
      spare[count] = peers[index];
      count += -usesLeft[peers[index]] >>> 31;
    }
    if (count === 0) return -1;
    const taken = spare[this.random.below(count)];
    usesLeft[taken]--;
    return taken;
  }
}
