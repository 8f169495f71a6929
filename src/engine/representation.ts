import type { Genome, ReadonlyGenome } from './genome.js';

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
  /** Why a user's operator may not hand this genome back, if it may not. */
  faultIn(genome: ReadonlyGenome): string | undefined;
}
