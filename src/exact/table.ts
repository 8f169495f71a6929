import { mix } from '../engine/bits.js';
import {
  type Cells,
  type Language,
  type Leaf,
  maxArityOf,
  OutOfRoom,
  type Target,
  widthOf,
} from './language.js';
import { type Entry, type Group, type Join, someChoice } from './levels.js';

export const NONE = -1;

export interface Match {
  /** The program in postfix. */
  tokens: string[];
  error: number;
}

export function resized<Numbers extends Cells>(array: Numbers, used: number, length: number): Numbers {
  const longer = new (array.constructor as new (length: number) => Numbers)(length);
  longer.set(array.subarray(0, used));
  return longer;
}

/**
 * The programs that an enumeration keeps, each as its outputs, its last primitive and its operands' entries.
 * A subclass decides how to tell that some outputs are there already.
 */
export abstract class Table<Outputs extends Cells = Cells> {
  readonly width = widthOf(this.language);
  /** Whether the whole language is within reach, so that no limit on work is needed. */
  readonly hasRoomForAll: boolean = false;
  count = 0;
  /** Operator applications tried. */
  expressions = 0;
  /** `width` cells for each entry, and after them room for programs that are being tried. */
  cells: Outputs = resized(this.language.leaves[0].outputs, 0, 0);
  protected capacity = 0;
  /** Nodes, by entry. */
  protected sizes = new Int32Array(0);
  /** By entry: a position among the leaves and then the operators. */
  private primitives = new Int32Array(0);
  private operands = new Int32Array(0);
  private readonly maxArity = maxArityOf(this.language);
  private readonly positions = new Map(this.language.operators.map((operator, index) => [operator, index]));

  constructor(readonly language: Language<Outputs>) {}

  /** Prepares for a level that tries this many expressions. */
  reserve(_expressions: number): void {}
  abstract addLeaf(leaf: Leaf<Outputs>): void;
  /** Keeps those of the join's programs that are new. */
  abstract addAll(join: Join<Outputs>, levelStart: Entry): void;

  /** Whether it is known to hold all outputs that the language can make. */
  get isComplete(): boolean {
    return false;
  }

  /** The group's first program with the least error, if that is below `bar`. */
  closest({ start, end }: Group, target: Target<Outputs>, bar: number): Match | undefined {
    const { cells, width, sizes } = this;
    const maxSize = this.language.maxSize - (target.around?.size ?? 0);
    let best = NONE;
    let least = bar;
    for (let entry = start; entry < end; entry++) {
      if (sizes[entry] > maxSize) continue;
      let error = 0;
      for (let count = 0; count < width && error < least; ) {
        count = nextLook(count, width);
        error = target.error(cells, entry * width, count);
      }
      if (!(error < least)) continue;
      least = error;
      best = entry;
    }
    return best === NONE ? undefined : { tokens: this.tokensOf(best), error: least };
  }

  /** The nodes of a program with these operands, given as the places of their outputs. */
  sizeAbove(operands: Int32Array): number {
    let size = 1;
    for (let index = 0; index < operands.length; index++) size += this.sizes[operands[index] / this.width];
    return size;
  }

  /** A program in postfix. */
  tokensOf(entry: Entry, tokens: string[] = []): string[] {
    const { leaves, operators } = this.language;
    const primitive = this.primitives[entry];
    const operator = primitive < leaves.length ? undefined : operators[primitive - leaves.length];
    for (let index = 0; index < (operator?.takes.length ?? 0); index++)
      this.tokensOf(this.operands[entry * this.maxArity + index], tokens);
    tokens.push((operator ?? leaves[primitive]).name);
    return tokens;
  }

  protected resize(capacity: number, spareRows: number): void {
    const { count, width, maxArity } = this;
    this.capacity = capacity;
    this.cells = resized(this.cells, count * width, (capacity + spareRows) * width);
    this.sizes = resized(this.sizes, count, capacity);
    this.primitives = resized(this.primitives, count, capacity);
    this.operands = resized(this.operands, count * maxArity, capacity * maxArity);
  }

  protected positionOf({ operator }: Join<Outputs>): number {
    return this.language.leaves.length + (this.positions.get(operator) as number);
  }

  /** Notes how an entry is made. */
  protected derive(entry: Entry, primitive: number, operands: Int32Array): void {
    this.primitives[entry] = primitive;
    this.sizes[entry] = this.sizeAbove(operands);
    for (let index = 0; index < operands.length; index++)
      this.operands[entry * this.maxArity + index] = operands[index] / this.width;
  }
}

/** Most programs are worse than the best after a few cases, so each is judged on 3, then 12, then 48, … */
export function nextLook(count: number, width: number): number {
  const next = count === 0 ? 3 : 4 * count;
  return 2 * next > width ? width : next;
}

const MAX_TABLE_BYTES = 400 * 2 ** 20;
const NO_OPERANDS = new Int32Array(0);

/** How many programs fit in the memory that a table may take. */
export function capacityFor(language: Language): number {
  const outputs = widthOf(language) * language.leaves[0].outputs.BYTES_PER_ELEMENT;
  // Beside its operands an entry has a primitive, a size, a type, a hash and up to four slots of the index.
  return Math.floor(MAX_TABLE_BYTES / (outputs + 4 * (maxArityOf(language) + 8)));
}

/** A table for any language. A hash finds the candidates, and only equal bits make two programs one. */
export class HashTable<Outputs extends Cells> extends Table<Outputs> {
  /** The cells again, as the words that are hashed and compared. */
  private words = new Int32Array(0);
  private readonly wordsEach = (this.width * this.cells.BYTES_PER_ELEMENT) / 4;
  private readonly seeds = new Map<string, number>();
  private hashes = new Int32Array(0);
  private slots = new Int32Array(0);

  override reserve(expressions: number): void {
    const most = capacityFor(this.language);
    if (Math.min(this.count + expressions, most) <= this.capacity) return;
    // Memory that is never written takes no room, so it costs nothing to allow for every expression. Where
    // levels grow slowly, arrays that were replaced at each would pile up before they are collected.
    const capacity = Math.min(4 * (this.count + expressions), most);
    this.resize(capacity, 1);
    this.words = new Int32Array(this.cells.buffer as ArrayBuffer);
    this.hashes = resized(this.hashes, this.count, capacity);
  }

  addLeaf(leaf: Leaf<Outputs>): void {
    if (this.count === this.capacity) throw new OutOfRoom();
    this.cells.set(leaf.outputs, this.count * this.width);
    this.keep(this.seedOf(leaf.gives), this.language.leaves.indexOf(leaf), NO_OPERANDS, 0);
  }

  addAll(join: Join<Outputs>, levelStart: Entry): void {
    const { cells, width } = this;
    const { operator } = join;
    const primitive = this.positionOf(join);
    const seed = this.seedOf(operator.gives);
    someChoice(join, width, (operands) => {
      this.expressions++;
      if (operator.apply(cells, this.count * width, operands, 0, width))
        this.keep(seed, primitive, operands, levelStart);
      return false;
    });
  }

  /** Every step of the hash can be undone, so equal outputs of different types never have equal hashes. */
  private seedOf(type: string): number {
    if (!this.seeds.has(type)) this.seeds.set(type, this.seeds.size);
    return this.seeds.get(type) as number;
  }

  /**
   * Keeps the outputs after the last entry, unless a program with no more operations or nodes gives them.
   * Returns the entry that has them, or NONE for a program with too many nodes.
   */
  protected keep(seed: number, primitive: number, operands: Int32Array, levelStart: Entry): Entry {
    const size = this.sizeAbove(operands);
    if (size > this.language.maxSize) return NONE;
    if (2 * this.count >= this.slots.length) this.reindex();
    const hash = this.hashOfNext(seed);
    const slot = this.slotOf(this.count, hash);
    const equal = this.slots[slot];
    if (equal !== NONE && this.sizes[equal] <= size) return equal;
    if (equal < levelStart) {
      if (this.count === this.capacity) throw new OutOfRoom();
      this.hashes[this.count] = hash;
      this.slots[slot] = this.count++;
    }
    this.derive(this.slots[slot], primitive, operands);
    return this.slots[slot];
  }

  private hashOfNext(seed: number): number {
    const { words, wordsEach } = this;
    let hash = mix(seed, -1);
    for (let at = this.count * wordsEach, end = at + wordsEach; at < end; at++) hash = mix(hash, words[at]);
    return mix(hash, 0);
  }

  /** The slot of the entry with the same type and outputs, or the empty one where it belongs. */
  private slotOf(entry: Entry, hash: number): number {
    const { slots, hashes } = this;
    const mask = slots.length - 1;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const other = slots[slot];
      if (other === NONE || (hashes[other] === hash && this.areEqual(other, entry))) return slot;
    }
  }

  private areEqual(one: Entry, other: Entry): boolean {
    const { words, wordsEach } = this;
    for (let index = 0; index < wordsEach; index++)
      if (words[one * wordsEach + index] !== words[other * wordsEach + index]) return false;
    return true;
  }

  private reindex(): void {
    this.slots = new Int32Array(Math.max(256, 2 * this.slots.length)).fill(NONE);
    for (let entry = 0; entry < this.count; entry++)
      this.slots[this.slotOf(entry, this.hashes[entry])] = entry;
  }
}
