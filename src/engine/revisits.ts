import { constantOf, type Genome, primitiveOf } from './genome.js';
import { Score, type Task } from './task.js';

const double = new Float64Array(1);
const doubleWords = new Int32Array(double.buffer);

/**
 * Counts different sequences of numbers by their 64-bit hashes. Past `most` it keeps only a share of the hashes,
 * halves that share whenever it is full again, and scales the count up (Wegman's adaptive sampling).
 */
export class DistinctCount {
  /** A hash is kept with a chance of 2^-halvings. */
  halvings: number = 0;
  private kept: number = 0;
  /** Two words for each hash, of which the first is never 0. */
  private slots: Int32Array = new Int32Array(1024);
  private low: number = 1;
  private high: number = 1;

  constructor(private readonly most: number = Infinity) {}

  get count(): number {
    return this.kept * 2 ** this.halvings;
  }

  pushWord(word: number): void {
    const low = Math.imul(this.low ^ word, 0x9e3779b1);
    this.low = low ^ (low >>> 15);
    const high = Math.imul(this.high ^ this.low, 0x85ebca6b);
    this.high = high ^ (high >>> 13);
  }

  push(value: number): void {
    // Adding 0 turns -0 into 0.
    double[0] = value + 0;
    this.pushWord(doubleWords[0]);
    this.pushWord(doubleWords[1]);
  }

  /** Ends the sequence. False if it is known to have come before. */
  add(): boolean {
    const { low, high } = this;
    this.low = this.high = 1;
    if (!this.keep(low || 1, high)) return false;
    if (4 * this.kept >= this.slots.length) this.makeRoom();
    return true;
  }

  private keep(low: number, high: number): boolean {
    if (Math.clz32(high) < this.halvings) return true;
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = (high << 1) & mask;
    for (; slots[slot] !== 0; slot = (slot + 2) & mask)
      if (slots[slot] === low && slots[slot + 1] === high) return false;
    slots[slot] = low;
    slots[slot + 1] = high;
    this.kept++;
    return true;
  }

  private makeRoom(): void {
    const { slots } = this;
    const isFull = this.kept >= this.most;
    if (isFull) this.halvings++;
    this.slots = new Int32Array(slots.length * (isFull ? 1 : 4));
    this.kept = 0;
    for (let slot = 0; slot < slots.length; slot += 2)
      if (slots[slot] !== 0) this.keep(slots[slot], slots[slot + 1]);
  }
}

/** How many different programs a run scored, and how many behaviours the legal ones had. */
export interface Distinct {
  programs: number;
  behaviours: number;
  /** Programs scored, with repeats. Unlike `evaluations` it leaves out a scorer's own trials. */
  scored: number;
  /** Present where a count passed MOST_EXACT. */
  estimated?: true;
  /** The counts after 1, 2, 4, 8, … programs. */
  history: [scored: number, programs: number, behaviours: number][];
}

/** So many hashes take 16 MB. */
const MOST_EXACT = 2 ** 20;

/** Watches what a run scores. It changes nothing, and draws no random number. */
export class Revisits {
  private readonly programs = new DistinctCount(MOST_EXACT);
  private readonly behaviours = new DistinctCount(MOST_EXACT);
  private readonly history: Distinct['history'] = [];
  private scored: number = 0;
  private nextRow: number = 1;
  /** Two equal numbers of a puzzle are two primitives, but swapping them makes no other program. */
  private readonly firstAlike: Uint8Array;

  constructor(private readonly task: Task) {
    const names = task.primitives.map(({ name, constant }) => (constant ? {} : name));
    this.firstAlike = Uint8Array.from(names, (name) => names.indexOf(name));
  }

  note({ genes, length }: Genome, score: Float64Array): void {
    const { programs, behaviours, firstAlike } = this;
    // Four primitives to a word, which is hashed once it is full.
    let word = length;
    for (let index = 0; index < length; index++) {
      const gene = genes[index];
      if ((index & 3) === 0) programs.pushWord(word);
      word = (word << 8) | firstAlike[primitiveOf(gene)];
      if (gene !== primitiveOf(gene)) programs.pushWord(this.task.hashConstant?.(gene) ?? constantOf(gene));
    }
    if (length > 0) programs.pushWord(word);
    if (length > 0 && programs.add() && score[Score.error] < Infinity) {
      behaviours.push(score[Score.key]);
      behaviours.add();
    }
    if (++this.scored < this.nextRow) return;
    this.history.push([this.scored, programs.count, behaviours.count]);
    this.nextRow *= 2;
  }

  result(): Distinct {
    const { programs, behaviours, scored } = this;
    return {
      programs: Math.min(programs.count, scored),
      behaviours: Math.min(behaviours.count, programs.count, scored),
      scored,
      ...(programs.halvings > 0 && { estimated: true }),
      history: [...this.history],
    };
  }
}
