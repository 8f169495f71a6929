import { type Cells, type Language, type Leaf, maxArityOf, OutOfRoom, widthOf } from './language.js';
import { type Entry, type Join, someChoice } from './levels.js';
import { NONE, Table } from './table.js';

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
  readonly hasRoomForAll = false;
  /** The cells again, as the words that are hashed and compared. */
  private words = new Int32Array(0);
  private readonly wordsEach = (this.width * this.cells.BYTES_PER_ELEMENT) / 4;
  private readonly types: string[] = [];
  private hashes = new Int32Array(0);
  private slots = new Int32Array(0);

  reserve(expressions: number): void {
    const capacity = Math.min(this.count + expressions, capacityFor(this.language));
    if (capacity <= this.capacity) return;
    // Memory that is never written takes no room, so it costs nothing to allow for every expression.
    this.resize(capacity, 1);
    this.words = new Int32Array(this.cells.buffer as ArrayBuffer);
    const hashes = new Int32Array(capacity);
    hashes.set(this.hashes.subarray(0, this.count));
    this.hashes = hashes;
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
    if (!this.types.includes(type)) this.types.push(type);
    return this.types.indexOf(type);
  }

  /** Keeps the outputs after the last entry, unless a program with no more operations or nodes gives them. */
  private keep(seed: number, primitive: number, operands: Int32Array, levelStart: Entry): void {
    const size = this.sizeAbove(operands);
    if (size > this.language.maxSize) return;
    if (2 * this.count >= this.slots.length) this.reindex();
    const hash = this.hashOfNext(seed);
    const slot = this.slotOf(this.count, hash);
    const equal = this.slots[slot];
    if (equal !== NONE && this.sizes[equal] <= size) return;
    if (equal < levelStart) {
      if (this.count === this.capacity) throw new OutOfRoom();
      this.hashes[this.count] = hash;
      this.slots[slot] = this.count++;
    }
    this.derive(this.slots[slot], primitive, operands);
  }

  private hashOfNext(seed: number): number {
    const { words, wordsEach } = this;
    let hash = Math.imul(seed + 1, 0x85ebca6b);
    for (let at = this.count * wordsEach, end = at + wordsEach; at < end; at++) {
      hash = Math.imul(hash ^ words[at], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    hash = Math.imul(hash, 0x85ebca6b);
    return hash ^ (hash >>> 16);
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
