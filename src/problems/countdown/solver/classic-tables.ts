import { withRoom } from './entries.js';
import type { Hand } from './hand.js';
import type { Subset } from './subsets.js';

const EMPTY = -1;
const FILTER_MASK = 2047;

function hash(value: number): number {
  return Math.imul(value | 0, 0x9e3779b1) >>> 14;
}

/** The values that small subsets make under the classic rules, and nothing on how. */
export class ClassicTables {
  /** Every subset of up to this many numbers has its table. */
  size = 0;
  /** Operator applications tried, here and by the search that reads the tables. */
  expressions = 0;
  /** A subset's values stand from its start up to its end. */
  values = new Float64Array(0);
  starts = new Int32Array(0);
  ends = new Int32Array(0);
  greatest = new Float64Array(0);
  private valueCount = 0;
  /** The same values again, in one open-addressed hash set per subset. */
  private slots = new Float64Array(0);
  private firstSlots = new Int32Array(0);
  private slotMasks = new Int32Array(0);
  private slotCount = 0;
  /** By a value's low bits, a bit for each subset that may make it. One read rejects most look-ups. */
  private readonly filter = new Int32Array(FILTER_MASK + 1);

  /** Starts afresh in the same memory, since allocating it takes longer than solving a TV round. */
  reset(subsetCount: number): void {
    this.size = this.expressions = this.valueCount = this.slotCount = 0;
    this.filter.fill(0);
    this.starts = withRoom(this.starts, subsetCount);
    this.ends = withRoom(this.ends, subsetCount);
    this.greatest = withRoom(this.greatest, subsetCount);
    this.firstSlots = withRoom(this.firstSlots, subsetCount);
    this.slotMasks = withRoom(this.slotMasks, subsetCount);
  }

  growTo(size: number, hand: Hand): void {
    for (; this.size < size; this.size++) {
      for (const subset of hand.subsets.ofSize[this.size + 1]) this.build(subset, hand);
    }
  }

  has(subset: Subset, value: number): boolean {
    if ((this.filter[value & FILTER_MASK] & (1 << subset)) === 0) return false;
    return this.slots[this.slotOf(subset, value)] !== EMPTY;
  }

  /** The slot that holds the value, or the empty one where it belongs. */
  private slotOf(subset: Subset, value: number): number {
    const { slots } = this;
    const first = this.firstSlots[subset];
    const mask = this.slotMasks[subset];
    let probe = hash(value) & mask;
    while (slots[first + probe] !== EMPTY && slots[first + probe] !== value) probe = (probe + 1) & mask;
    return first + probe;
  }

  private add(subset: Subset, value: number): void {
    const slot = this.slotOf(subset, value);
    if (this.slots[slot] !== EMPTY) return;
    this.slots[slot] = value;
    this.filter[value & FILTER_MASK] |= 1 << subset;
    this.values[this.valueCount++] = value;
    if (value > this.greatest[subset]) this.greatest[subset] = value;
  }

  private build(subset: Subset, hand: Hand): void {
    const { starts, ends } = this;
    const splits = hand.subsets.splitsOf(subset);
    let pairs = 0;
    for (const { smaller, larger } of splits)
      pairs += (ends[smaller] - starts[smaller]) * (ends[larger] - starts[larger]);
    this.open(subset, 4 * pairs + 1);
    this.expressions += 4 * pairs;
    if (splits.length === 0) this.add(subset, hand.numbers[31 - Math.clz32(subset)]);
    for (const { smaller, larger } of splits) this.join(subset, smaller, larger, hand.lowest === 0);
    ends[subset] = this.valueCount;
  }

  private open(subset: Subset, mostValues: number): void {
    const slotCount = 2 << (32 - Math.clz32(mostValues));
    const first = this.slotCount;
    this.slotCount += slotCount;
    this.slots = withRoom(this.slots, this.slotCount).fill(EMPTY, first, this.slotCount);
    this.firstSlots[subset] = first;
    this.slotMasks[subset] = slotCount - 1;
    this.values = withRoom(this.values, this.valueCount + mostValues);
    this.starts[subset] = this.valueCount;
    this.greatest[subset] = 0;
  }

  private join(subset: Subset, smaller: Subset, larger: Subset, zeroIsLegal: boolean): void {
    const { values, starts, ends } = this;
    for (let i = starts[smaller]; i < ends[smaller]; i++) {
      for (let j = starts[larger]; j < ends[larger]; j++) {
        const a = values[i];
        const b = values[j];
        this.add(subset, a + b);
        this.add(subset, a * b);
        if (a !== b || zeroIsLegal) this.add(subset, Math.abs(a - b));
        const quotient = a > b ? a / b : b / a;
        if (Number.isInteger(quotient)) this.add(subset, quotient);
      }
    }
  }
}
