/**
 * A gene is one number: the index of its primitive in the low byte, and above it an optional unsigned
 * 32-bit constant.
 */
export type Gene = number;

export const MAX_PRIMITIVES = 256;

export function makeGene(primitive: number, constant: number): Gene {
  return primitive + (constant >>> 0) * MAX_PRIMITIVES;
}

export function primitiveOf(gene: Gene): number {
  return gene & 0xff;
}

export function constantOf(gene: Gene): number {
  return (gene / MAX_PRIMITIVES) >>> 0;
}

/** Genes in postfix order. Only the first `length` of them count. */
export interface ReadonlyGenome {
  readonly genes: ArrayLike<Gene>;
  readonly length: number;
}

/** Bytes where a problem has no constants. One run keeps to one kind, which keeps its loops fast. */
export type Genes = Uint8Array | Float64Array;

/** A genome being written. Genes past its capacity are counted in `length` but not kept. */
export class Genome implements ReadonlyGenome {
  length: number = 0;

  constructor(readonly genes: Genes) {}

  static withCapacity(capacity: number, hasConstants = true): Genome {
    return new Genome(hasConstants ? new Float64Array(capacity) : new Uint8Array(capacity));
  }

  clone(): Genome {
    const clone = new Genome(this.genes.slice(0, this.length));
    clone.length = this.length;
    return clone;
  }

  get overflows(): boolean {
    return this.length > this.genes.length;
  }

  push(gene: Gene): void {
    if (this.length < this.genes.length) this.genes[this.length] = gene;
    this.length++;
  }

  /** Adds the genes of `source` from `from` up to, but not including, `to`. */
  append(source: ReadonlyGenome, from: number, to: number): void {
    const { genes } = this;
    const offset = this.length - from;
    this.length = offset + to;
    if (this.length > genes.length) return;
    // A plain loop is twice as fast as set(subarray()) at these sizes.
    const sourceGenes = source.genes;
    for (let index = from; index < to; index++) genes[offset + index] = sourceGenes[index];
  }

  /** Adds `host` with its genes from `start` up to `end` replaced by the donor's from `from` up to `to`. */
  splice(
    host: ReadonlyGenome,
    start: number,
    end: number,
    donor: ReadonlyGenome,
    from: number,
    to: number,
  ): void {
    this.append(host, 0, start);
    this.append(donor, from, to);
    this.append(host, end, host.length);
  }

  /** Replaces a gene that is already written. */
  set(position: number, gene: Gene): void {
    this.genes[position] = gene;
  }

  /** Needs room for one more gene. */
  insert(position: number, gene: Gene): void {
    const { genes } = this;
    for (let index = this.length++; index > position; index--) genes[index] = genes[index - 1];
    genes[position] = gene;
  }

  copy(source: ReadonlyGenome): void {
    this.length = 0;
    this.append(source, 0, source.length);
  }
}

/** How genomes stand for programs, within one run. */
export interface Representation {
  /** The most genes in a genome. */
  readonly maxSize: number;
  /** Writes a random genome. */
  create(genome: Genome): void;
  /** Mends what an operator left, in place. False if it cannot be mended. */
  repair(genome: Genome): boolean;
  /** The genome as well-formed postfix, valid until the next call. Empty if it computes nothing. */
  express(genome: Genome): Genome;
  /** Writes a genome that expresses this program. */
  adopt(program: ReadonlyGenome, genome: Genome): void;
}
