import { OPERATORS } from '../rules.js';
import { Entries, type Entry, NONE, withRoom } from './entries.js';
import type { Hand } from './hand.js';
import { ILLEGAL_SHAPE, NUMBER_SHAPE, type Shape } from './shapes.js';
import type { Split, Subset } from './subsets.js';
import { approximate, areEqual, type Value } from './values.js';

/** What one subset makes: the entries from `start` up to `end`, and a hash index of them by value. */
export interface Table {
  start: Entry;
  end: Entry;
  firstSlot: number;
  slotMask: number;
  /** The entries by ascending value, once a range has been asked for. */
  ascending: Int32Array | null;
}

const hashed = new Float64Array(1);
const hashedWords = new Int32Array(hashed.buffer);

function hash(double: number): number {
  hashed[0] = double + 0;
  const mixed = Math.imul(hashedWords[0] ^ hashedWords[1], 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 12;
}

/** The tables of a hand's small subsets, each built when it is first asked for. */
export class Tables {
  readonly entries = new Entries();
  /** Operator applications tried, here and by the searches that read the tables. */
  expressions = 0;
  private hand!: Hand;
  private tables: (Table | null)[] = [];
  private slots = new Int32Array(0);
  private slotsEnd = 0;

  /** Starts afresh in the same memory, since allocating it takes longer than solving a TV round. */
  reset(hand: Hand): void {
    this.hand = hand;
    this.tables = new Array(2 ** hand.numbers.length).fill(null);
    this.entries.clear();
    this.slotsEnd = 0;
    this.expressions = 0;
  }

  of(subset: Subset): Table {
    return this.tables[subset] ?? this.build(subset);
  }

  /** Whether some entry's double is exactly this one. */
  has(table: Table, double: number): boolean {
    const { slots, entries } = this;
    for (let probe = hash(double); ; probe++) {
      const entry = slots[table.firstSlot + (probe & table.slotMask)];
      if (entry === NONE) return false;
      if (entries.doubles[entry] === double) return true;
    }
  }

  ascending(table: Table): Int32Array {
    if (table.ascending === null) {
      const { doubles } = this.entries;
      const order = new Int32Array(table.end - table.start).map((_, offset) => table.start + offset);
      table.ascending = order.sort((a, b) => doubles[a] - doubles[b]);
    }
    return table.ascending;
  }

  private build(subset: Subset): Table {
    const splits = this.hand.subsets.splitsOf(subset);
    let joins = 1;
    for (const { smaller, larger, moves } of splits) {
      const [known, other] = [this.of(smaller), this.of(larger)];
      joins += (known.end - known.start) * (other.end - other.start) * moves.length;
    }
    const table = this.emptyTable(joins);
    if (splits.length === 0) this.entryFor(table, this.hand.numbers[31 - Math.clz32(subset)], NUMBER_SHAPE);
    for (const split of splits) this.join(table, split);
    table.end = this.entries.count;
    this.tables[subset] = table;
    return table;
  }

  private emptyTable(mostEntries: number): Table {
    const slotCount = 2 << (32 - Math.clz32(mostEntries));
    const firstSlot = this.slotsEnd;
    this.slotsEnd += slotCount;
    this.slots = withRoom(this.slots, this.slotsEnd).fill(NONE, firstSlot, this.slotsEnd);
    this.entries.reserve(mostEntries);
    const start = this.entries.count;
    return { start, end: start, firstSlot, slotMask: slotCount - 1, ascending: null };
  }

  private join(table: Table, { smaller, larger, moves }: Split): void {
    const { entries } = this;
    const { shapes, step } = this.hand;
    for (const { operator, knownOnLeft } of moves) {
      const lefts = this.of(knownOnLeft ? smaller : larger);
      const rights = this.of(knownOnLeft ? larger : smaller);
      const operatorIndex = OPERATORS.indexOf(operator);
      for (let left = lefts.start; left < lefts.end; left++) {
        for (let right = rights.start; right < rights.end; right++) {
          const shape = shapes.join(operator, entries.shapes[left], entries.shapes[right]);
          if (shape === ILLEGAL_SHAPE) continue;
          this.expressions++;
          const value = step(operator, entries.exactValue(left), entries.exactValue(right));
          if (value !== null)
            entries.addDerivation(this.entryFor(table, value, shape), operatorIndex, left, right);
        }
      }
    }
  }

  /** Finds the entry, or adds it. */
  private entryFor(table: Table, value: Value, shape: Shape): Entry {
    const { slots, entries } = this;
    const double = approximate(value);
    for (let probe = hash(double); ; probe++) {
      const slot = table.firstSlot + (probe & table.slotMask);
      const entry = slots[slot];
      if (entry === NONE) {
        slots[slot] = entries.add(value, shape);
        return slots[slot];
      }
      const alike = entries.doubles[entry] === double && entries.shapes[entry] === shape;
      if (alike && areEqual(entries.exactValue(entry), value)) return entry;
    }
  }
}
