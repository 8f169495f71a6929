import { type Genome, primitiveOf, type ReadonlyGenome } from '../genome.js';
import type { Child } from '../operators.js';
import type { PrimitiveSet } from '../primitive-set.js';
import type { Random } from '../random.js';
import { CountedUses, TerminalsOnce, type UseLimits } from './use-limits.js';

export interface RepresentationOptions {
  primitives: PrimitiveSet;
  random: Random;
  maxProgramSize: number;
  /** The most genes in a new genome of an untyped task. */
  initialSize?: number;
  maxSize: number | 'auto';
  maxDepth?: number | null;
  /** The type of a whole program, in a typed task. */
  returns?: string;
  creation: 'ramped' | 'full' | 'half-and-half';
  /** Whether repair also adds missing required terminals, and replaces an RPN string's spent ones. */
  lenient: boolean;
}

export function subtreeStart(arities: Uint8Array, { genes }: ReadonlyGenome, root: number): number {
  let start = root;
  for (let open = arities[primitiveOf(genes[root])]; open > 0 && start > 0; ) {
    open += arities[primitiveOf(genes[--start])] - 1;
  }
  return start;
}

/** Grows and mends well-formed postfix, which both representations need. */
export class Postfix {
  readonly limits: UseLimits;
  readonly counts: CountedUses;
  /** Whether there are required terminals for repair to add. */
  readonly completes: boolean;
  private readonly primitives: PrimitiveSet;
  private readonly random: Random;

  constructor({ primitives, random, lenient, maxProgramSize }: RepresentationOptions) {
    this.primitives = primitives;
    this.random = random;
    this.completes = lenient && primitives.required.length > 0;
    this.counts = new CountedUses(primitives, random);
    const inBits = !this.completes && TerminalsOnce.suits(primitives, maxProgramSize);
    this.limits = inBits ? new TerminalsOnce(primitives, random) : this.counts;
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

  /** Writes a random tree within the limits on uses, with that many operators if they allow it. */
  createTree(genome: Genome, operators: number): void {
    let wanted = operators;
    do {
      genome.length = 0;
      this.grow(genome, wanted--);
    } while (!this.limits.enforce(genome));
  }

  /** The most operators that are sure to fit in `size` genes. */
  operatorsFitting(size: number): number {
    return Math.floor((size - 1) / Math.max(1, this.primitives.maxArity));
  }

  /** Whether a required terminal is missing from the program whose limits were enforced last. */
  isIncomplete(): boolean {
    for (const terminal of this.primitives.required) if (this.counts.isUnused(terminal)) return true;
    return false;
  }

  /** Joins each missing required terminal to a random node of that program, as far as there is room. */
  complete(program: Genome): void {
    const { primitives, random, counts } = this;
    for (const terminal of primitives.required) {
      if (!counts.isUnused(terminal) || program.length + 2 > program.genes.length) continue;
      const operator = counts.takeSpare(2);
      if (operator < 0) return;
      const root = random.below(program.length);
      const place = random.chance(0.5) ? root + 1 : subtreeStart(primitives.arities, program, root);
      program.insert(root + 1, primitives.geneOf(operator));
      program.insert(place, primitives.geneOf(terminal));
    }
  }
}
