import { OPERATORS } from '../rules.js';
import { Entries, type Entry, NONE, withRoom } from './entries.js';
import type { Hand } from './hand.js';
import { ILLEGAL_SHAPE, NUMBER_SHAPE, type Shape } from './shapes.js';
import type { Split, Subset } from './subsets.js';
import { approximate, areEqual, type Value } from './values.js';

/** What one subset makes: the entries from `start` up to `end`. */
export interface Table {
  start: Entry;
  end: Entry;
}

const hashed = new Float64Array(1);
const hashedWords = new Int32Array(hashed.buffer);

function hash(double: number): number {
  hashed[0] = double + 0;
  const mixed = Math.imul(hashedWords[0] ^ hashedWords[1], 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 10;
}

/** The tables of a hand's small subsets, each built when it is first asked for. */
export class Tables {
  readonly entries = new Entries();
  /** Within each table's span: its doubles in ascending order, and the entry that each belongs to. */
  ascending = new Float64Array(0);
  ascendingEntries = new Int32Array(0);
  /** Operator applications tried, here and by the searches that read the tables. */
  expressions = 0;
  private hand!: Hand;
  private tables: (Table | null)[] = [];
  /** A hash index of the table being built. */
  private slots = new Int32Array(0);
  private slotMask = 0;

  /** Starts afresh in the same memory, since allocating it takes longer than solving a hand of 24. */
  reset(hand: Hand): void {
    this.hand = hand;
    this.tables = new Array(2 ** hand.numbers.length).fill(null);
    this.entries.clear();
    this.expressions = 0;
  }

  of(subset: Subset): Table {
    return this.tables[subset] ?? this.build(subset);
  }

  /** The place in `ascending` of the table's first value from `low` up, or the table's end. */
  placeOf(table: Table, low: number): number {
    const { ascending } = this;
    let first = table.start;
    if (first === table.end || low > ascending[table.end - 1]) return table.end;
    for (let last = table.end; first < last; ) {
      const middle = (first + last) >> 1;
      if (ascending[middle] < low) first = middle + 1;
      else last = middle;
    }
    return first;
  }

  private build(subset: Subset): Table {
    const splits = this.hand.subsets.splitsOf(subset);
    let joins = 1;
    for (const { smaller, larger, moves } of splits) {
      const [known, other] = [this.of(smaller), this.of(larger)];
      joins += (known.end - known.start) * (other.end - other.start) * moves.length;
    }
    this.slotMask = (1 << (32 - Math.clz32(joins * 1.25))) - 1;
    this.slots = withRoom(this.slots, this.slotMask + 1).fill(NONE, 0, this.slotMask + 1);
    this.entries.reserve(joins);
    const start = this.entries.count;
    if (splits.length === 0) this.entryFor(this.hand.numbers[31 - Math.clz32(subset)], NUMBER_SHAPE);
    for (const split of splits) this.join(split);
    const table = { start, end: this.entries.count };
    this.sort(table);
    this.tables[subset] = table;
    return table;
  }

  /** Sorting bare doubles and then placing each entry is several times quicker than a comparator. */
  private sort(table: Table): void {
    const { start, end } = table;
    const { doubles } = this.entries;
    this.ascending = withRoom(this.ascending, end);
    this.ascendingEntries = withRoom(this.ascendingEntries, end).fill(NONE, start, end);
    for (let entry = start; entry < end; entry++) this.ascending[entry] = doubles[entry];
    if (end - start > 1) this.ascending.subarray(start, end).sort();
    for (let entry = start; entry < end; entry++) {
      let place = this.placeOf(table, doubles[entry]);
      while (this.ascendingEntries[place] !== NONE) place++;
      this.ascendingEntries[place] = entry;
    }
  }

  private join({ smaller, larger, moves }: Split): void {
    const { entries } = this;
    const { shapes, step, everyWay } = this.hand;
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
          if (value === null) continue;
          const next = entries.count;
          const entry = this.entryFor(value, shape);
          if (everyWay || entry === next) entries.addDerivation(entry, operatorIndex, left, right);
        }
      }
    }
  }

  /** Finds the entry in the table being built, or adds it. */
  private entryFor(value: Value, shape: Shape): Entry {
    const { slots, entries } = this;
    const double = approximate(value);
    for (let probe = hash(double); ; probe++) {
      const slot = probe & this.slotMask;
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
