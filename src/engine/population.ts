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

/** The positions of the best `count` members, best first; ties keep their order. */
export function fittest(standings: Standings, count: number): number[] {
  // The first members are the last generation's elites, so few others beat the worst of them and need sorting.
  const candidates: number[] = [];
  let bar = 0;
  for (let index = 0; index < standings.size; index++) {
    if (index < count && standings.isBetter(bar, index)) bar = index;
    if (index < count || standings.isBetter(index, bar)) candidates.push(index);
  }
  candidates.sort((a, b) => (standings.isBetter(a, b) ? -1 : Number(standings.isBetter(b, a))));
  return candidates.slice(0, count);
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
