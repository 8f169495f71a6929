import { Genome, type ReadonlyGenome } from '../genome.js';
import type { Representation } from '../representation.js';
import { depthOf } from './depth.js';
import type { TypedOptions } from './typed.js';

/** Repair may add required terminals or refuse a tree, so a new tree within the depth can take some tries. */
const ATTEMPTS = 50;

/** Gives any representation Koza's half-and-half creation and a limit on depth. */
export class DepthControlled implements Representation {
  readonly maxSize: number;
  private readonly inner: Representation;
  private readonly options: TypedOptions;
  private readonly maxDepth: number;
  private readonly grown: Genome;

  /** `largest` is the most nodes in a program that `inner` can hold. */
  constructor(inner: Representation, options: TypedOptions, largest: number) {
    this.inner = inner;
    this.options = options;
    this.maxSize = inner.maxSize;
    this.maxDepth = options.maxDepth ?? Infinity;
    this.grown = Genome.withCapacity(largest);
  }

  create(genome: Genome): void {
    const { inner, grown, maxDepth } = this;
    const { grammar, grower, creation, primitives } = this.options;
    const least = grammar.leastSize(grammar.root, maxDepth);
    let size = grown.genes.length;
    if (creation !== 'half-and-half') {
      inner.create(genome);
      if (this.isShallow(genome)) return;
      size = Math.max(inner.express(genome).length, least);
    }
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      grown.length = 0;
      if (creation === 'half-and-half') grower.halfAndHalf(grown, size, maxDepth);
      else grower.bySize(grown, grammar.root, size, maxDepth);
      inner.adopt(grown, genome);
      if (this.repair(genome)) return;
    }
    // The smallest program uses nothing twice. The scorer judges it for what it leaves out.
    grown.length = 0;
    grower.bySize(grown, grammar.root, primitives.isChain ? Math.min(2, size) : least, maxDepth);
    inner.adopt(grown, genome);
  }

  repair(genome: Genome): boolean {
    return this.inner.repair(genome) && this.isShallow(genome);
  }

  express(genome: Genome): Genome {
    return this.inner.express(genome);
  }

  adopt(program: ReadonlyGenome, genome: Genome): void {
    this.inner.adopt(program, genome);
  }

  faultIn(genome: ReadonlyGenome): string | undefined {
    return this.inner.faultIn(genome);
  }

  private isShallow(genome: Genome): boolean {
    if (genome.length < this.maxDepth) return true;
    return depthOf(this.options.primitives.arities, this.inner.express(genome)) <= this.maxDepth;
  }
}
