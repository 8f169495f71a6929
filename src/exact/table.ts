import { type Cells, type Language, type Leaf, maxArityOf, type Target, widthOf } from './language.js';
import type { Entry, Group, Join } from './levels.js';

export const NONE = -1;

export interface Closest {
  entry: Entry;
  error: number;
}

function resized<Numbers extends Cells>(array: Numbers, used: number, length: number): Numbers {
  const longer = new (array.constructor as new (length: number) => Numbers)(length);
  longer.set(array.subarray(0, used));
  return longer;
}

/**
 * The programs that an enumeration keeps, each as its outputs, its last primitive and its operands' entries.
 * A subclass decides how to tell that some outputs are there already.
 */
export abstract class Table<Outputs extends Cells = Cells> {
  readonly width: number;
  /** Whether the whole language is within reach, so that no limit on work is needed. */
  abstract readonly hasRoomForAll: boolean;
  count = 0;
  /** Operator applications tried. */
  expressions = 0;
  /** `width` cells for each entry, and after them room for programs that are being tried. */
  cells: Outputs;
  protected capacity = 0;
  /** Nodes, by entry. */
  protected sizes = new Int32Array(0);
  /** By entry: a position among the leaves and then the operators. */
  private primitives = new Int32Array(0);
  private operands = new Int32Array(0);
  private readonly maxArity: number;

  constructor(readonly language: Language<Outputs>) {
    this.width = widthOf(language);
    this.maxArity = maxArityOf(language);
    this.cells = resized(language.leaves[0].outputs, 0, 0);
  }

  /** Prepares for a level that tries this many expressions. */
  abstract reserve(expressions: number): void;
  abstract addLeaf(leaf: Leaf<Outputs>): void;
  /** Keeps those of the join's programs that are new. */
  abstract addAll(join: Join<Outputs>, levelStart: Entry): void;

  /** Whether it is known to hold all outputs that the language can make. */
  get isComplete(): boolean {
    return false;
  }

  /** The group's first program with the least error, if that is below `bar`. */
  closest({ start, end }: Group, target: Target<Outputs>, bar: number): Closest | undefined {
    const { cells, width, sizes } = this;
    const maxSize = this.language.maxSize - (target.around?.size ?? 0);
    let best: Closest | undefined;
    for (let entry = start, least = bar; entry < end; entry++) {
      if (sizes[entry] > maxSize) continue;
      let error = 0;
      for (let count = 0; count < width && error < least; ) {
        count = nextLook(count, width);
        error = target.error(cells, entry * width, count);
      }
      if (!(error < least)) continue;
      least = error;
      best = { entry, error };
    }
    return best;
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
    return this.language.leaves.length + this.language.operators.indexOf(operator);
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
