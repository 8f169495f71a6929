import type { Genome, ReadonlyGenome } from '../genome.js';
import type { Representation } from '../representation.js';
import { Postfix, type RepresentationOptions } from './postfix.js';

/** A genome is an expression tree, kept as well-formed postfix, and is its own program. */
export class Tree implements Representation {
  readonly maxSize: number;
  readonly postfix: Postfix;
  private readonly options: RepresentationOptions;
  private readonly maxOperators: number;

  constructor(options: RepresentationOptions) {
    const { maxSize, maxProgramSize } = options;
    this.options = options;
    this.postfix = new Postfix(options);
    this.maxSize = maxSize === 'auto' ? maxProgramSize : Math.min(maxSize, maxProgramSize);
    this.maxOperators = this.postfix.operatorsFitting(this.maxSize);
  }

  create(genome: Genome): void {
    const { primitives, random, creation } = this.options;
    const ramped = creation === 'ramped' && primitives.required.length === 0;
    this.postfix.createTree(genome, ramped ? random.below(this.maxOperators + 1) : this.maxOperators);
    if (this.postfix.completes) this.postfix.complete(genome);
  }

  repair(genome: Genome): boolean {
    const { postfix } = this;
    if (!postfix.limits.enforce(genome)) return false;
    if (postfix.completes) postfix.complete(genome);
    return true;
  }

  express(genome: Genome): Genome {
    return genome;
  }

  adopt(program: ReadonlyGenome, genome: Genome): void {
    genome.copy(program);
  }

  faultIn({ genes, length }: ReadonlyGenome): string | undefined {
    let depth = 0;
    for (let index = 0; index < length; index++) {
      depth += 1 - this.options.primitives.arityOf(genes[index]);
      if (depth < 1) return `the operator at position ${index} lacks an operand`;
    }
    return depth === 1 ? undefined : `it holds ${depth} trees, not one`;
  }
}
