import type { Gene, Genome } from '../../../engine/genome.js';
import { ARITY_OF, type Code, OPERATOR_OF, Op } from '../kernel/code.js';
import type { Column } from '../kernel/kernel.js';
import type { Machine } from '../kernel/machine.js';
import type { Alphabet } from './alphabet.js';

const CAPACITY = 2 ** 17;
const SLOT_BITS = 19;
const NONE = -1;
/** Where the two probe rows lie in the table: away from the ends and the middle, where 0 and 1 often are. */
const PROBES = { first: 0.38, second: 0.71 };

/** What the operator under the root would have to give on the two probe rows. */
interface Goal {
  first: number;
  second: number;
  /** The function at the root that turns it into the target, or NONE. */
  root: Gene;
}

const floats = new Float32Array(2);
const words = new Int32Array(floats.buffer);

const agree = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-11 * Math.abs(b);

/**
 * Backpropagation at the root. It knows each sub-expression that the run has scored by its values on two
 * rows. For a new one it asks what an operator's other operand would have to be, and looks that up.
 */
export class LookUp {
  /** Operators applied to work out what is wanted. */
  applications: number = 0;
  /** Only a match of fewer genes is of interest. */
  sizeLimit: number;
  private readonly binary: Op[];
  private goals: Goal[] = [];
  /** Open-addressed entries, plus one, by their values as floats. */
  private readonly slots = new Int32Array(2 ** SLOT_BITS);
  /** Each entry's two values, side by side. */
  private readonly values = new Float64Array(2 * CAPACITY);
  private readonly genes = new Float64Array(CAPACITY);
  private readonly lefts = new Int32Array(CAPACITY);
  private readonly rights = new Int32Array(CAPACITY);
  private readonly sizes = new Int32Array(CAPACITY);
  /** The entry for each node of the last program. */
  private readonly entries = new Int32Array(this.machine.columns.length);
  private count: number = 0;
  private match: { left: number; right: number; op: Op; root: Gene; size: number } | undefined;

  constructor(
    private readonly alphabet: Alphabet,
    private readonly machine: Machine,
    maxSize: number,
  ) {
    this.sizeLimit = maxSize + 1;
    this.binary = alphabet.ops.filter((op) => ARITY_OF[op] === 2);
    this.reset();
  }

  /** Forgets everything, and aims at the machine's target. */
  reset(): void {
    const [first, second] = [PROBES.first, PROBES.second].map((place) =>
      this.probe(this.machine.target, place),
    );
    const underFunctions = this.alphabet.ops.flatMap((op, root) =>
      ARITY_OF[op] === 1
        ? OPERATOR_OF[op].inverses.map((undo) => ({
            first: undo(first, NaN),
            second: undo(second, NaN),
            root,
          }))
        : [],
    );
    this.goals = [{ first, second, root: NONE }, ...underFunctions].filter((goal) =>
      Number.isFinite(goal.first + goal.second),
    );
    this.forget();
  }

  /** Takes in the sub-expressions of the program that the machine ran last, keeping their columns. */
  learn({ genes }: Genome, code: Code): void {
    const { entries } = this;
    const { columns } = this.machine;
    this.match = undefined;
    if (this.count + code.length > CAPACITY) this.forget();
    for (let node = 0; node < code.length; node++) {
      const op: Op = code.ops[node];
      entries[node] = this.add(
        op === Op.constant ? code.values[node] : this.probe(columns[node], PROBES.first),
        op === Op.constant ? code.values[node] : this.probe(columns[node], PROBES.second),
        genes[node],
        ARITY_OF[op] === 2 ? entries[code.leftOf(node)] : NONE,
        ARITY_OF[op] > 0 ? entries[node - 1] : NONE,
      );
    }
  }

  private probe(column: Column, place: number): number {
    const { doubles, rows } = this.machine.kernel;
    return doubles[(column >> 3) + ((place * rows) | 0)];
  }

  /** Adds a sub-expression whose operands are the entries `left` and `right`, or NONE, and returns its entry. */
  private add(first: number, second: number, gene: Gene, left: number, right: number): number {
    const { sizes, slots } = this;
    const size = 1 + (left < 0 ? 0 : sizes[left]) + (right < 0 ? 0 : sizes[right]);
    const slot = this.slotOf(first, second);
    const isNew = slots[slot] === 0;
    if (isNew) slots[slot] = ++this.count;
    const entry = slots[slot] - 1;
    if (!isNew && sizes[entry] <= size) return entry;
    this.values[2 * entry] = first;
    this.values[2 * entry + 1] = second;
    this.genes[entry] = gene;
    this.lefts[entry] = left;
    this.rights[entry] = right;
    sizes[entry] = size;
    if (size + 2 < this.sizeLimit) for (const goal of this.goals) this.seekPartners(entry, goal);
    return entry;
  }

  /** Writes the shortest match that the last program gave, if it gave one. */
  suggest(child: Genome): boolean {
    const { match } = this;
    if (!match) return false;
    this.match = undefined;
    this.write(match.left, child);
    this.write(match.right, child);
    child.push(this.alphabet.geneFor(match.op));
    if (match.root !== NONE) child.push(match.root);
    return true;
  }

  private forget(): void {
    if (this.count > 0) this.slots.fill(0);
    this.count = 0;
    this.match = undefined;
  }

  private slotOf(first: number, second: number): number {
    const { slots, values } = this;
    floats[0] = first;
    floats[1] = second;
    let slot = Math.imul(Math.imul(words[0], 0x85ebca6b) ^ words[1], 0x9e3779b1) >>> (32 - SLOT_BITS);
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const at = 2 * slots[slot] - 2;
      if (Math.fround(values[at]) === floats[0] && Math.fround(values[at + 1]) === floats[1]) break;
    }
    return slot;
  }

  private seekPartners(entry: number, goal: Goal): void {
    const { first, second } = goal;
    const a = this.values[2 * entry];
    const b = this.values[2 * entry + 1];
    for (const op of this.binary) {
      // Arithmetic's inverses are written out, since calling them would slow a whole run by a tenth.
      if (op === Op.add) this.seek(first - a, second - b, op, entry, true, goal);
      else if (op === Op.multiply) this.seek(first / a, second / b, op, entry, true, goal);
      else if (op === Op.subtract) {
        this.seek(a - first, b - second, op, entry, true, goal);
        this.seek(first + a, second + b, op, entry, false, goal);
      } else if (op === Op.divide) {
        this.seek(a / first, b / second, op, entry, true, goal);
        this.seek(first * a, second * b, op, entry, false, goal);
      } else this.seekByInverses(a, b, op, entry, goal);
    }
  }

  private seekByInverses(a: number, b: number, op: Op, entry: number, goal: Goal): void {
    for (const [place, undo] of OPERATOR_OF[op].inverses.entries())
      this.seek(undo(goal.first, a), undo(goal.second, b), op, entry, place === 1, goal);
  }

  private seek(first: number, second: number, op: Op, entry: number, isLeft: boolean, goal: Goal): void {
    const { values, sizes } = this;
    this.applications++;
    const partner = this.slots[this.slotOf(first, second)] - 1;
    if (partner < 0) return;
    const [left, right] = isLeft ? [entry, partner] : [partner, entry];
    const size = sizes[left] + sizes[right] + (goal.root === NONE ? 1 : 2);
    if (size >= (this.match?.size ?? this.sizeLimit)) return;
    const { value } = OPERATOR_OF[op];
    // As floats, a huge operand matches its own negative whatever the target.
    if (!agree(value(values[2 * left], values[2 * right]), goal.first)) return;
    if (!agree(value(values[2 * left + 1], values[2 * right + 1]), goal.second)) return;
    this.match = { left, right, op, root: goal.root, size };
  }

  private write(entry: number, child: Genome): void {
    if (this.lefts[entry] >= 0) this.write(this.lefts[entry], child);
    if (this.rights[entry] >= 0) this.write(this.rights[entry], child);
    child.push(this.genes[entry]);
  }
}
