import { MAX_PRIMITIVES } from '../../../engine/genome.js';
import type { Child } from '../../../engine/operators.js';
import { GATE_ARITIES } from '../gates.js';
import type { Formula } from './formula.js';

export const NONE = -1;

const MAX_GATES = 8;
/** Of each count of gates. */
const MAX_ENTRIES = 2000;
/** 16 MB of columns, so that a wide table gets fewer entries. */
const MAX_WORDS = 2 ** 22;
/** Of one look-up. */
const MAX_COMPARISONS = 2000;
const MAX_ARITY = 3;
const RECIPE_BITS = 12;

/** The outputs that a formula must give in some rows. In the others, any output will do. */
export interface Demand {
  outputs: Int32Array;
  /** A bit for each row that counts. */
  rows: Int32Array;
}

/** The shortest formula so far for each column of outputs that a run's small sub-expressions have had. */
export class SeenFormulas {
  /** Entries held against a demand so far. */
  comparisons: number = 0;
  private readonly formula: Formula;
  private readonly words: number;
  private size: number = 0;
  private readonly columns: Int32Array;
  private readonly primitives: Uint8Array;
  private readonly gates: Uint8Array;
  /** MAX_ARITY places for each entry, which hold other entries or NONE. */
  private readonly operands: Int32Array;
  /** An open-addressed table of entries, plus one, by the hash of their column. */
  private readonly slots: Int32Array;
  /** The entries with each count of gates. One that gets shorter is listed again. */
  private readonly byGates: number[][] = Array.from({ length: MAX_GATES + 1 }, () => []);
  /** Recent pairs of a primitive and its operands' entries. Most nodes are one, and need no hash of their column. */
  private readonly recipes: Float64Array = new Float64Array(2 ** RECIPE_BITS).fill(NONE);
  private readonly entryOfRecipe: Int32Array = new Int32Array(2 ** RECIPE_BITS);
  private readonly stack: number[] = [];
  private readonly demandedWords: Int32Array;

  constructor(formula: Formula) {
    const { words } = formula.rows;
    const capacity = Math.min(MAX_ENTRIES * MAX_GATES, Math.floor(MAX_WORDS / words));
    this.formula = formula;
    this.words = words;
    this.columns = new Int32Array(capacity * words);
    this.primitives = new Uint8Array(capacity);
    this.gates = new Uint8Array(capacity);
    this.operands = new Int32Array(capacity * MAX_ARITY);
    this.slots = new Int32Array(2 ** (33 - Math.clz32(capacity)));
    this.demandedWords = new Int32Array(words);
  }

  /** Takes in the sub-expressions of the program that was run last. */
  learn(): void {
    const { formula, stack } = this;
    let depth = 0;
    for (let node = 0; node < formula.length; node++) {
      const arity = GATE_ARITIES[formula.gateAt(node)];
      depth -= arity;
      let gates = arity > 0 ? 1 : 0;
      for (let place = depth; place < depth + arity; place++) {
        gates += stack[place] === NONE ? MAX_GATES : this.gates[stack[place]];
      }
      stack[depth] = gates > MAX_GATES ? NONE : this.enter(node, gates, depth, arity);
      depth++;
    }
  }

  forget(): void {
    this.size = 0;
    this.slots.fill(0);
    this.recipes.fill(NONE);
    for (const entries of this.byGates) entries.length = 0;
  }

  /** A shortest entry that meets the demand, or NONE. `offset`, from 0 to 1, picks among equals. */
  find(demand: Demand, maxGates: number, offset: number): number {
    const { words, demandedWords } = this;
    let demanded = 0;
    for (let word = 0; word < words; word++) if (demand.rows[word] !== 0) demandedWords[demanded++] = word;
    let allowance = MAX_COMPARISONS;
    for (let gates = 0; gates <= Math.min(maxGates, MAX_GATES); gates++) {
      const entries = this.byGates[gates];
      const count = Math.min(entries.length, allowance);
      let index = (offset * entries.length) | 0;
      for (let compared = 1; compared <= count; compared++) {
        const entry = entries[index];
        if (++index === entries.length) index = 0;
        if (!this.meets(entry, demand, demanded)) continue;
        this.comparisons += compared;
        return entry;
      }
      this.comparisons += count;
      allowance -= count;
    }
    return NONE;
  }

  write(entry: number, child: Child): void {
    for (let place = entry * MAX_ARITY; place < (entry + 1) * MAX_ARITY; place++) {
      if (this.operands[place] !== NONE) this.write(this.operands[place], child);
    }
    child.push(this.primitives[entry]);
  }

  private meets(entry: number, { outputs, rows }: Demand, demanded: number): boolean {
    const { columns, words, demandedWords } = this;
    for (let met = 0; met < demanded; met++) {
      const word = demandedWords[met];
      if (((columns[entry * words + word] ^ outputs[word]) & rows[word]) === 0) continue;
      // A word that turns one entry down is likely to turn the next down too.
      demandedWords[met] = demandedWords[0];
      demandedWords[0] = word;
      return false;
    }
    return true;
  }

  /** The node's entry, or NONE where there is no room. Those of its operands are on the stack from `depth`. */
  private enter(node: number, gates: number, depth: number, arity: number): number {
    const { stack, recipes } = this;
    const primitive = this.formula.primitives[node];
    let recipe = 0;
    let hash = primitive;
    for (let place = depth; place < depth + arity; place++) {
      recipe = recipe * this.gates.length + stack[place];
      hash = (Math.imul(hash, 0x9e3779b1) + stack[place]) | 0;
    }
    recipe = recipe * MAX_PRIMITIVES + primitive;
    const place = Math.imul(hash, 0x9e3779b1) >>> (32 - RECIPE_BITS);
    if (recipes[place] !== recipe) {
      recipes[place] = recipe;
      this.entryOfRecipe[place] = this.entryOfColumn(node, gates);
    }
    const entry = this.entryOfRecipe[place];
    if (entry === NONE || this.gates[entry] <= gates) return entry;
    this.primitives[entry] = primitive;
    this.gates[entry] = gates;
    for (let operand = 0; operand < MAX_ARITY; operand++) {
      this.operands[entry * MAX_ARITY + operand] = operand < arity ? stack[depth + operand] : NONE;
    }
    this.byGates[gates].push(entry);
    return entry;
  }

  /** A new entry has no formula yet, and counts as too long. */
  private entryOfColumn(node: number, gates: number): number {
    const { formula, columns, words } = this;
    const slot = this.slotOf(node);
    if (this.slots[slot] > 0) return this.slots[slot] - 1;
    if (this.size === this.gates.length || this.byGates[gates].length >= MAX_ENTRIES) return NONE;
    const entry = this.size++;
    this.slots[slot] = entry + 1;
    this.gates[entry] = MAX_GATES + 1;
    const column = formula.columnAt[node];
    for (let word = 0; word < words; word++) columns[entry * words + word] = formula.columns[column + word];
    return entry;
  }

  /** The slot that holds the node's column, or the free one where it belongs. */
  private slotOf(node: number): number {
    const { formula, slots, columns, words } = this;
    const column = formula.columnAt[node];
    for (let slot = formula.hashAt(node); ; slot++) {
      slot &= slots.length - 1;
      if (slots[slot] === 0) return slot;
      const held = (slots[slot] - 1) * words;
      let word = 0;
      while (word < words && columns[held + word] === formula.columns[column + word]) word++;
      if (word === words) return slot;
    }
  }
}
