import { maxIndex, range, sum } from 'd3-array';
import { bitCount } from '../engine/bits.js';
import type { Language, Leaf, Target } from './language.js';
import { type Entry, type Group, type Join, joinsOf, type Level, sizeOf, someChoice } from './levels.js';
import { type Match, NONE, Table } from './table.js';

/** Gives the truth table, of up to 16 rows, that a function has once its inputs change places. */
type Renaming = (table: number) => number;

function ordersOf(items: number[]): number[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((item, index) => ordersOf(items.toSpliced(index, 1)).map((rest) => [item, ...rest]));
}

/** Moves bit i of a word to `places[i]`. */
function moveBits(word: number, places: number[]): number {
  return places.reduce((moved, place, bit) => moved | (((word >> bit) & 1) << place), 0);
}

function renamingsOf(inputs: number): Renaming[] {
  return ordersOf(range(inputs)).map((order) => {
    const rows = range(2 ** inputs).map((row) => moveBits(row, order));
    const low = Int32Array.from(range(256), (byte) => moveBits(byte, rows));
    const high = Int32Array.from(range(256), (byte) => moveBits(byte << 8, rows));
    return (table) => low[table & 255] | high[table >> 8];
  });
}

/** The least truth table of each family of renamings. */
function familiesOf(functions: number, renamings: Renaming[]): number[] {
  const isCounted = new Uint8Array(functions);
  const families: number[] = [];
  for (let table = 0; table < functions; table++) {
    if (isCounted[table] === 1) continue;
    families.push(table);
    for (const rename of renamings) isCounted[rename(table)] = 1;
  }
  return families;
}

/** Every set of rows as a mask, by its count of rows. */
function flipsOf(rows: number): number[][] {
  const bySize: number[][] = Array.from({ length: rows + 1 }, () => []);
  for (let mask = 0; mask < 2 ** rows; mask++) bySize[bitCount(mask)].push(mask);
  return bySize;
}

export const MAX_DIRECT_INPUTS = 4;

/**
 * A table for Boolean functions of up to four inputs, whose truth table is its own index. The leaves must be
 * the inputs in order, and the operators must work bit by bit. It puts no limit on a formula's size.
 *
 * Renaming the inputs of a shortest formula gives a shortest formula. So one operand of each gate needs only
 * one function of each family of renamings, if every new function brings its whole family into the table.
 * That leaves a twentieth of the work. Once few families are missing it is quicker to go backwards: for each
 * of them, work out what that operand would have to be, and look it up.
 */
export class DirectTable extends Table<Int32Array> {
  override readonly hasRoomForAll = true;
  private readonly inputs = this.language.leaves.length;
  private readonly everyRow = 2 ** (2 ** this.inputs) - 1;
  private readonly entryOf = new Int32Array(this.everyRow + 1).fill(NONE);
  /** The same as a byte for each function, which is small enough to stay in the processor's cache. */
  private readonly isKnown = new Uint8Array(this.everyRow + 1);
  private readonly renamings: Renaming[] = renamingsOf(this.inputs);
  private readonly flips = flipsOf(2 ** this.inputs);
  private readonly leadsFamily = new Uint8Array(this.everyRow + 1);
  private readonly leadersByGroup = new Map<Group, Int32Array>();
  /** By entry, once `treesOf` has counted them. */
  private readonly trees = new Float64Array(this.everyRow + 1);

  /** One function of each family that is still to be found. */
  private missing: Int32Array;

  /** `canMake` rules out families beforehand, which spares the levels that would look for them in vain. */
  constructor(language: Language<Int32Array>, canMake: (table: number) => boolean = () => true) {
    super(language);
    this.resize(this.everyRow + 1, 3);
    this.cells.set([0, this.everyRow], this.capacity);
    this.missing = Int32Array.from(familiesOf(this.everyRow + 1, this.renamings).filter(canMake));
  }

  override get isComplete(): boolean {
    return this.missing.length === 0;
  }

  addLeaf(leaf: Leaf<Int32Array>): void {
    if (this.count === 0) this.leadsFamily[leaf.outputs[0]] = 1;
    this.add(leaf.outputs[0], this.language.leaves.indexOf(leaf), new Int32Array(0));
    this.dropKnown();
  }

  addAll(join: Join<Int32Array>): void {
    const widest = maxIndex(join.groups, sizeOf);
    const group = join.groups[widest];
    const leaders = this.leadersOf(group);
    const primitive = this.positionOf(join);
    const before = this.count;
    this.forOtherOperands(join, widest, (operands, base, follows) => {
      const add = (entry: Entry): true => {
        operands[widest] = entry;
        this.addFamily(base ^ (follows & this.cells[entry]), primitive, operands);
        return true;
      };
      const { missing, isKnown } = this;
      if (2 * missing.length < leaders.length) {
        for (let index = 0; index < missing.length; index++) {
          const needed = missing[index] ^ base;
          if ((needed & ~follows) === 0 && isKnown[missing[index]] === 0)
            this.someIn(group, needed, follows, add);
        }
        this.expressions += missing.length;
      } else {
        for (let index = 0; index < leaders.length; index++)
          if (isKnown[base ^ (follows & leaders[index])] === 0) add(this.entryOf[leaders[index]]);
        this.expressions += leaders.length;
      }
    });
    if (this.count > before) this.dropKnown();
  }

  /** How many shortest trees give an entry's outputs. The operands of such a tree are shortest trees too. */
  treesOf(entry: Entry, levels: readonly Level[]): number {
    const { cells, trees, language } = this;
    if (entry < this.inputs || trees[entry] > 0) return trees[entry] || 1;
    const below = levels.filter((level) => (level.get(language.returns) as Group).end <= entry);
    for (const join of language.operators.flatMap((operator) => [...joinsOf(operator, below)])) {
      const widest = maxIndex(join.groups, sizeOf);
      const mirrors = join.operator.commutes && join.groups[0] !== join.groups[1] ? 2 : 1;
      this.forOtherOperands(join, widest, (operands, base, follows) => {
        if (((cells[entry] ^ base) & ~follows) !== 0) return;
        this.someIn(join.groups[widest], cells[entry] ^ base, follows, (found) => {
          operands[widest] = found;
          trees[entry] += operands.reduce((product, each) => product * this.treesOf(each, levels), mirrors);
          return false;
        });
      });
    }
    return trees[entry];
  }

  /** Where the group is large and the bar low, the functions near the target are fewer than its own. */
  override closest(group: Group, target: Target<Int32Array>, bar: number): Match | undefined {
    const near = this.flips.slice(0, bar);
    if (!target.bits || sum(near, ({ length }) => length) > sizeOf(group))
      return super.closest(group, target, bar);
    for (let error = 0; error < near.length; error++) {
      for (const mask of near[error]) {
        const entry = this.entryOf[target.bits[0] ^ mask];
        if (entry >= group.start && entry < group.end) return { tokens: this.tokensOf(entry), error };
      }
    }
    return undefined;
  }

  /** Visits each choice of all operands but the `open` one. Any gate then gives `base ^ (follows & operand)`. */
  private forOtherOperands(
    { operator, groups }: Join<Int32Array>,
    open: number,
    visit: (operands: Int32Array, base: number, follows: number) => void,
  ): void {
    const [zeros, ones, result] = [this.capacity, this.capacity + 1, this.capacity + 2];
    const outputWith = (operands: Int32Array, entry: Entry): number => {
      operands[open] = entry;
      operator.apply(this.cells, result, operands, 0, 1);
      return this.cells[result] & this.everyRow;
    };
    someChoice({ operator, groups: groups.with(open, { start: zeros, end: zeros + 1 }) }, 1, (operands) => {
      const base = outputWith(operands, zeros);
      visit(operands, base, base ^ outputWith(operands, ones));
      return false;
    });
  }

  /** Visits the group's entries that have the `needed` bits in these rows, until `visit` returns true. */
  private someIn(
    { start, end }: Group,
    needed: number,
    rows: number,
    visit: (entry: Entry) => boolean,
  ): void {
    const free = this.everyRow & ~rows;
    for (let extra = free; ; extra = (extra - 1) & free) {
      const entry = this.entryOf[needed | extra];
      this.expressions++;
      if ((entry >= start && entry < end && visit(entry)) || extra === 0) return;
    }
  }

  private dropKnown(): void {
    this.missing = this.missing.filter((table) => this.isKnown[table] === 0);
  }

  private leadersOf(group: Group): Int32Array {
    const leaders =
      this.leadersByGroup.get(group) ??
      this.cells.slice(group.start, group.end).filter((table) => this.leadsFamily[table]);
    this.leadersByGroup.set(group, leaders);
    return leaders;
  }

  private addFamily(table: number, primitive: number, operands: Int32Array): void {
    const renamed = operands.slice();
    this.leadsFamily[table] = 1;
    for (const rename of this.renamings) {
      const relative = rename(table);
      if (this.isKnown[relative] === 1) continue;
      for (let index = 0; index < operands.length; index++)
        renamed[index] = this.entryOf[rename(this.cells[operands[index]])];
      this.add(relative, primitive, renamed);
    }
  }

  private add(table: number, primitive: number, operands: Int32Array): void {
    this.cells[this.count] = table;
    this.entryOf[table] = this.count;
    this.isKnown[table] = 1;
    this.derive(this.count++, primitive, operands);
  }
}
