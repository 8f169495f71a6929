import { isBetter } from './fitness.js';
import { Genome } from './genome.js';
import type { Standings } from './operators.js';
import { Score } from './task.js';

/** Fitness pairs in flat arrays. */
export class FitnessTable implements Standings {
  size: number = 0;
  readonly errors: Float64Array;
  readonly lengths: Int32Array;

  constructor(capacity: number) {
    this.errors = new Float64Array(capacity);
    this.lengths = new Int32Array(capacity);
  }

  isBetter(index: number, other: number): boolean {
    return isBetter(this.errors[index], this.lengths[index], this.errors[other], this.lengths[other]);
  }
}

export function bestOf(standings: Standings): number {
  let best = 0;
  for (let index = 1; index < standings.size; index++) if (standings.isBetter(index, best)) best = index;
  return best;
}

/** Positions from best to worst; ties keep their order. */
export function ranked(standings: Standings): number[] {
  const positions = Array.from({ length: standings.size }, (_, index) => index);
  return positions.sort((a, b) => (standings.isBetter(a, b) ? -1 : Number(standings.isBetter(b, a))));
}

/** Scored genomes in one slab that is allocated once. */
export class Population {
  readonly genomes: Genome[] = [];
  readonly fitness: FitnessTable;
  readonly keys: Float64Array;

  constructor(capacity: number, maxSize: number) {
    const slab = new ArrayBuffer(capacity * maxSize * Float64Array.BYTES_PER_ELEMENT);
    for (let index = 0; index < capacity; index++) {
      const offset = index * maxSize * Float64Array.BYTES_PER_ELEMENT;
      this.genomes.push(new Genome(new Float64Array(slab, offset, maxSize)));
    }
    this.fitness = new FitnessTable(capacity);
    this.keys = new Float64Array(capacity);
  }

  get size(): number {
    return this.fitness.size;
  }

  get isFull(): boolean {
    return this.fitness.size === this.genomes.length;
  }

  /** The genome to write next. It joins the population with `add`. */
  get vacant(): Genome {
    return this.genomes[this.fitness.size];
  }

  add(score: Float64Array): void {
    const index = this.fitness.size++;
    this.fitness.errors[index] = score[Score.error];
    this.fitness.lengths[index] = score[Score.length];
    this.keys[index] = score[Score.key];
  }

  /** Takes a member of another population over with its score, so that it is not scored again. */
  carryOver(source: Population, member: number): void {
    this.vacant.copy(source.genomes[member]);
    const index = this.fitness.size++;
    this.fitness.errors[index] = source.fitness.errors[member];
    this.fitness.lengths[index] = source.fitness.lengths[member];
    this.keys[index] = source.keys[member];
  }

  clear(): void {
    this.fitness.size = 0;
  }
}
