import { mix } from './bits.js';
import { constantOf, type Genome, MAX_PRIMITIVES, primitiveOf } from './genome.js';
import { Score, type Task } from './task.js';

const double = new Float64Array(1);
const doubleWords = new Int32Array(double.buffer);

/**
 * Counts different things by their 64-bit hashes. Past `most` it keeps only a share of the hashes, halves that
 * share whenever it is full again, and scales the count up (Wegman's adaptive sampling).
 */
export class DistinctCount {
  /** A hash is kept with a chance of 2^-halvings. */
  halvings: number = 0;
  private kept: number = 0;
  /** Two words for each hash, of which the first is never 0. */
  private slots: Int32Array = new Int32Array(2 ** 14);

  constructor(private readonly most: number = Infinity) {}

  get count(): number {
    return this.kept * 2 ** this.halvings;
  }

  /** False if these numbers are known to have come before. */
  addNumbers(values: ArrayLike<number>, from: number = 0, to: number = values.length): boolean {
    let low = 1;
    let high = 1;
    for (let index = from; index < to; index++) {
      // Adding 0 turns -0 into 0.
      double[0] = values[index] + 0;
      low = mix(mix(low, doubleWords[0]), doubleWords[1]);
      high = mix(mix(high, doubleWords[1]), low);
    }
    return this.add(low, high);
  }

  /** False if the hash is known to have come before. `high` must be well mixed. */
  add(low: number, high: number): boolean {
    if (Math.clz32(high) < this.halvings) return true;
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = (high << 1) & mask;
    for (; slots[slot] !== 0; slot = (slot + 2) & mask)
      if (slots[slot] === (low | 1) && slots[slot + 1] === high) return false;
    slots[slot] = low | 1;
    slots[slot + 1] = high;
    if (4 * ++this.kept >= slots.length) this.makeRoom();
    return true;
  }

  private makeRoom(): void {
    const { slots } = this;
    const isFull = this.kept >= this.most;
    if (isFull) this.halvings++;
    // Fresh memory that is read before it is written is paged in twice.
    this.slots = new Int32Array(slots.length * (isFull ? 1 : 4)).fill(0);
    this.kept = 0;
    for (let slot = 0; slot < slots.length; slot += 2)
      if (slots[slot] !== 0) this.add(slots[slot], slots[slot + 1]);
  }
}

/** How many different programs a run scored, and how many behaviours the legal ones had. */
export interface Distinct {
  programs: number;
  /** Null where the run did not see all that its programs do. */
  behaviours: number | null;
  /** Programs scored, with repeats. Unlike `evaluations` it leaves out a scorer's own trials. */
  scored: number;
  /** Present where a count passed MOST_EXACT. */
  estimated?: true;
  /** The counts after 1, 2, 4, 8, … programs. */
  history: [scored: number, programs: number, behaviours: number | null][];
}

/** So many hashes take 16 MB. */
const MOST_EXACT = 2 ** 20;
/** Look-ups that follow each other wait for memory together, so programs are looked up so many at a time. */
const BATCH = 1024;

/** Watches what a run scores. It changes nothing, and draws no random number. */
export class Revisits {
  /** Unset once a behaviour is unknown. */
  behaviours: DistinctCount | undefined = new DistinctCount(MOST_EXACT);
  private readonly programs = new DistinctCount(MOST_EXACT);
  private readonly history: Distinct['history'] = [];
  private scored: number = 0;
  /** The programs that wait for their look-up: two words of a hash for each, and its behaviour if it is legal. */
  private waiting: number = 0;
  private readonly hashes = new Int32Array(2 * BATCH);
  private readonly keys = new Float64Array(BATCH);
  /** Two equal numbers of a puzzle are two primitives, but swapping them makes no other program. */
  private readonly firstAlike: Uint8Array;

  constructor(private readonly task: Task) {
    const names = task.primitives.map(({ name, constant }) => (constant ? {} : name));
    this.firstAlike = Uint8Array.from(names, (name) => names.indexOf(name));
  }

  /** `behaviour` is NaN where it is unknown. */
  note(program: Genome, score: Float64Array, behaviour: number = score[Score.key]): void {
    if (program.length > 0) {
      this.hash(program);
      this.keys[this.waiting++] = score[Score.error] < Infinity ? behaviour : Infinity;
    }
    const isPowerOfTwo = (++this.scored & (this.scored - 1)) === 0;
    if (isPowerOfTwo) this.history.push(this.counts());
    else if (this.waiting === BATCH) this.lookUp();
  }

  result(): Distinct {
    const [scored, programs, behaviours] = this.counts();
    const estimated = this.programs.halvings > 0 && ({ estimated: true } as const);
    return { programs, behaviours, scored, ...estimated, history: [...this.history] };
  }

  private hash({ genes, length }: Genome): void {
    const { firstAlike: alike } = this;
    let low = length;
    let high = length;
    let index = 0;
    // Without constants, four genes make a word.
    for (; genes instanceof Uint8Array && index + 4 <= length; index += 4) {
      const front = alike[genes[index]] | (alike[genes[index + 1]] << 8);
      low = mix(low, front | (alike[genes[index + 2]] << 16) | (alike[genes[index + 3]] << 24));
      high = mix(high, low);
    }
    for (; index < length; index++) {
      const gene = genes[index];
      if (gene >= MAX_PRIMITIVES) low = mix(low, this.task.hashConstant?.(gene) ?? constantOf(gene));
      low = mix(low, alike[primitiveOf(gene)]);
      high = mix(high, low);
    }
    this.hashes[2 * this.waiting] = low;
    this.hashes[2 * this.waiting + 1] = high;
  }

  private lookUp(): void {
    const { programs, hashes, keys, waiting } = this;
    for (let index = 0; index < waiting; index++) {
      if (!programs.add(hashes[2 * index], hashes[2 * index + 1]) || keys[index] === Infinity) continue;
      if (Number.isNaN(keys[index])) this.behaviours = undefined;
      this.behaviours?.addNumbers(keys, index, index + 1);
    }
    this.waiting = 0;
  }

  /** An estimate must not pass what it is a part of. */
  private counts(): Distinct['history'][number] {
    this.lookUp();
    const programs = Math.min(this.programs.count, this.scored);
    return [this.scored, programs, this.behaviours ? Math.min(this.behaviours.count, programs) : null];
  }
}
