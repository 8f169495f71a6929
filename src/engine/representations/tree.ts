import { type Genome, primitiveOf, type ReadonlyGenome, type Representation } from '../genome.js';
import { type PrimitiveSet, UNLIMITED } from '../primitive-set.js';
import type { Random } from '../random.js';
import type { Grower } from './grower.js';
import { CountedUses, TerminalsOnce, type UseLimits } from './use-limits.js';

export interface RepresentationOptions {
  primitives: PrimitiveSet;
  grower: Grower;
  random: Random;
  maxProgramSize: number;
  /** The most genes in a new genome, as far as the types allow. */
  initialSize?: number;
  maxSize: number | 'auto';
  maxDepth?: number | null;
  creation: 'ramped' | 'full' | 'half-and-half';
  /** Whether repair also adds missing required terminals, and replaces an RPN string's spent ones. */
  lenient: boolean;
}

/**
 * A genome is an expression tree, kept as well-formed postfix, and is its own program. The built-in operators
 * keep to the types, and repair turns down a child that does not.
 */
export class Tree implements Representation {
  readonly maxSize: number;
  readonly counts: CountedUses;
  /** Undefined where every primitive may be used freely. */
  readonly limits: UseLimits | undefined;
  /** Whether there are required terminals for repair to add. */
  readonly completes: boolean;
  private readonly maxOperators: number;
  /** A stack for checking types, where there are several. */
  private readonly types: Int32Array | undefined;

  constructor(private readonly options: RepresentationOptions) {
    const { primitives, random, lenient, maxSize, maxProgramSize, initialSize = Infinity } = options;
    this.maxSize = maxSize === 'auto' ? maxProgramSize : Math.min(maxSize, maxProgramSize);
    this.maxOperators = primitives.operatorsFitting(Math.min(this.maxSize, initialSize));
    this.completes = lenient && primitives.required.length > 0;
    this.counts = new CountedUses(primitives, random);
    if (!this.completes && TerminalsOnce.suits(primitives, maxProgramSize))
      this.limits = new TerminalsOnce(primitives, random);
    else if (this.completes || primitives.maxUses.some((uses) => uses < UNLIMITED)) this.limits = this.counts;
    this.types = primitives.grammar.hasOneType ? undefined : new Int32Array(this.maxSize);
  }

  /** The tree has fewer operators than it drew only where the limits on uses allow no more. */
  create(genome: Genome): void {
    const { primitives, grower, random, creation } = this.options;
    const ramped = creation === 'ramped' && primitives.required.length === 0;
    let operators = ramped ? random.below(this.maxOperators + 1) : this.maxOperators;
    do {
      genome.length = 0;
      if (this.types) grower.grow(genome, primitives.grammar.root, operators--, this.maxSize);
      else grower.growFreely(genome, operators--);
    } while (!this.keepsToUses(genome));
  }

  repair(genome: Genome): boolean {
    return (!this.types || this.isWellTyped(genome, this.types)) && this.keepsToUses(genome);
  }

  express(genome: Genome): Genome {
    return genome;
  }

  adopt(program: ReadonlyGenome, genome: Genome): void {
    genome.copy(program);
  }

  private keepsToUses(genome: Genome): boolean {
    if (this.limits && !this.limits.enforce(genome)) return false;
    if (this.completes) this.counts.complete(genome);
    return true;
  }

  private isWellTyped({ genes, length }: Genome, types: Int32Array): boolean {
    const { takes, returns, root } = this.options.primitives.grammar;
    let height = 0;
    for (let index = 0; index < length; index++) {
      const primitive = primitiveOf(genes[index]);
      const taken = takes[primitive];
      height -= taken.length;
      for (let operand = 0; operand < taken.length; operand++) {
        if (types[height + operand] !== taken[operand]) return false;
      }
      types[height++] = returns[primitive];
    }
    return types[0] === root;
  }
}
