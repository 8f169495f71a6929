import { bitCount } from '../bits.js';
import { type Genes, type Genome, primitiveOf } from '../genome.js';
import type { PrimitiveSet } from '../primitive-set.js';
import type { Random } from '../random.js';
import { subtreeStart } from './postfix.js';

/** Keeps programs within their primitives' `maxUses`. */
export interface UseLimits {
  /** Swaps each gene that is used too often for an unused one that can stand in its place. False if there is none. */
  enforce(program: Genome): boolean;
}

/** Counts every primitive's uses, which serves any problem. */
export class CountedUses implements UseLimits {
  private readonly usesLeft: Int32Array = new Int32Array(this.primitives.maxUses.length);
  private readonly spare: Int32Array = new Int32Array(this.usesLeft.length);
  private readonly binary: number[] = this.primitives.operators.filter(
    (each) => this.primitives.arities[each] === 2,
  );

  constructor(
    private readonly primitives: PrimitiveSet,
    private readonly random: Random,
  ) {}

  /** Every primitive's allowance, as a table for the caller to count down. */
  freshUses(): Int32Array {
    const { usesLeft } = this;
    const { maxUses } = this.primitives;
    for (let primitive = 0; primitive < usesLeft.length; primitive++)
      usesLeft[primitive] = maxUses[primitive];
    return usesLeft;
  }

  enforce({ genes, length }: Genome): boolean {
    const usesLeft = this.freshUses();
    let signs = 0;
    for (let index = 0; index < length; index++) signs |= --usesLeft[primitiveOf(genes[index])];
    if (signs >= 0) return true;

    // Starting anywhere makes either of two copies the one that goes.
    let index = this.random.below(length);
    for (let visited = 0; visited < length; visited++) {
      const primitive = primitiveOf(genes[index]);
      if (usesLeft[primitive] < 0) {
        const replacement = this.takeSpare(this.primitives.peers[primitive]);
        if (replacement < 0) return false;
        usesLeft[primitive]++;
        genes[index] = this.primitives.geneOf(replacement);
      }
      if (++index === length) index = 0;
    }
    return true;
  }

  /** Whether a required terminal is missing from the program that `enforce` saw last. */
  isIncomplete(): boolean {
    for (const terminal of this.primitives.required) if (this.isUnused(terminal)) return true;
    return false;
  }

  /** Joins each missing required terminal to a random node of that program, as far as there is room. */
  complete(program: Genome): void {
    const { primitives, random } = this;
    for (const terminal of primitives.required) {
      if (!this.isUnused(terminal) || program.length + 2 > program.genes.length) continue;
      const operator = this.takeSpare(this.binary);
      if (operator < 0) return;
      const root = random.below(program.length);
      const place = random.chance(0.5) ? root + 1 : subtreeStart(primitives.arities, program, root);
      program.insert(root + 1, primitives.geneOf(operator));
      program.insert(place, primitives.geneOf(terminal));
    }
  }

  private isUnused(primitive: number): boolean {
    return this.usesLeft[primitive] === this.primitives.maxUses[primitive];
  }

  /** A random one of these primitives that that program may still use, or -1. */
  private takeSpare(peers: readonly number[]): number {
    const { usesLeft, spare } = this;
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

/** The usual case, in bits, which makes a textbook run a tenth faster: each terminal once, and operators without limit. */
export class TerminalsOnce implements UseLimits {
  private readonly terminals: number;

  constructor(
    { terminals }: PrimitiveSet,
    private readonly random: Random,
  ) {
    this.terminals = terminals.reduce((bits, terminal) => bits | (1 << terminal), 0);
  }

  static suits({ arities, maxUses, hasConstants }: PrimitiveSet, maxSize: number): boolean {
    const isUsual = (arity: number, index: number): boolean =>
      arity === 0 ? maxUses[index] === 1 : maxUses[index] >= maxSize;
    return arities.length <= 30 && !hasConstants && arities.every(isUsual);
  }

  enforce({ genes, length }: Genome): boolean {
    let present = 0;
    let doubled = 0;
    for (let index = 0; index < length; index++) {
      const bit = 1 << genes[index];
      doubled |= present & bit;
      present |= bit;
    }
    doubled &= this.terminals;
    return doubled === 0 || this.replace(genes, length, doubled, this.terminals & ~present);
  }

  private replace(genes: Genes, length: number, doubled: number, unused: number): boolean {
    const { random } = this;
    let free = unused;
    let seen = 0;
    // Going either way makes either of two copies the one that goes.
    const backwards = random.below(2);
    for (let index = backwards * (length - 1), left = length; left > 0; left--, index += 1 - 2 * backwards) {
      const bit = (1 << genes[index]) & doubled;
      if (seen & bit) {
        if (free === 0) return false;
        const replacement = randomBit(free, random);
        free ^= replacement;
        genes[index] = 31 - Math.clz32(replacement);
      }
      seen |= bit;
    }
    return true;
  }
}

function randomBit(bits: number, random: Random): number {
  const count = bitCount(bits);
  let rest = bits;
  if (count > 1) for (let skipped = random.below(count); skipped > 0; skipped--) rest &= rest - 1;
  return rest & -rest;
}
