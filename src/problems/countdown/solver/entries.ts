import type Fraction from 'fraction.js';
import type { Expression } from '../expression.js';
import { OPERATORS, type Operator } from '../rules.js';
import type { Shape } from './shapes.js';
import { approximate, type Value } from './values.js';

/** One value, in one shape, that a subset of the numbers makes: an index into the arrays of `Entries`. */
export type Entry = number;
export const NONE = -1;

interface Derivation {
  operator: Operator;
  left: Entry;
  right: Entry;
}

const DERIVATION_FIELDS = 4;

/** The array itself if it is long enough, else a longer copy. */
export function withRoom<Numbers extends Int32Array | Float64Array>(array: Numbers, length: number): Numbers {
  if (length <= array.length) return array;
  const longer = new (array.constructor as new (length: number) => Numbers)(2 * length);
  longer.set(array);
  return longer;
}

/** Every entry of a puzzle's tables, with every step that makes it, in flat arrays. */
export class Entries {
  count = 0;
  /** Exact for a safe integer, else the nearest double. */
  doubles = new Float64Array(0);
  shapes = new Int32Array(0);
  private lastDerivation = new Int32Array(0);
  /** Linked lists, four fields a node: operator, left entry, right entry, the node before. */
  private derivations = new Int32Array(0);
  private derivationsEnd = 0;
  private readonly fractions = new Map<Entry, Fraction>();

  clear(): void {
    this.count = 0;
    this.derivationsEnd = 0;
    if (this.fractions.size > 0) this.fractions.clear();
  }

  /** Makes room for this many more entries, and as many derivations. */
  reserve(more: number): void {
    this.doubles = withRoom(this.doubles, this.count + more);
    this.shapes = withRoom(this.shapes, this.count + more);
    this.lastDerivation = withRoom(this.lastDerivation, this.count + more);
    this.derivations = withRoom(this.derivations, this.derivationsEnd + more * DERIVATION_FIELDS);
  }

  add(value: Value, shape: Shape): Entry {
    const entry = this.count++;
    this.doubles[entry] = approximate(value);
    this.shapes[entry] = shape;
    this.lastDerivation[entry] = NONE;
    if (typeof value !== 'number') this.fractions.set(entry, value);
    return entry;
  }

  addDerivation(entry: Entry, operatorIndex: number, left: Entry, right: Entry): void {
    const { derivations, derivationsEnd: node } = this;
    derivations[node] = operatorIndex;
    derivations[node + 1] = left;
    derivations[node + 2] = right;
    derivations[node + 3] = this.lastDerivation[entry];
    this.lastDerivation[entry] = node;
    this.derivationsEnd = node + DERIVATION_FIELDS;
  }

  exactValue(entry: Entry): Value {
    return this.fractions.size === 0
      ? this.doubles[entry]
      : (this.fractions.get(entry) ?? this.doubles[entry]);
  }

  /** In the order they were found; none for one of the puzzle's own numbers. */
  derivationsOf(entry: Entry): Derivation[] {
    const { derivations } = this;
    const found: Derivation[] = [];
    for (let node = this.lastDerivation[entry]; node !== NONE; node = derivations[node + 3]) {
      found.push({
        operator: OPERATORS[derivations[node]],
        left: derivations[node + 1],
        right: derivations[node + 2],
      });
    }
    return found.reverse();
  }

  expressionOf(entry: Entry): Expression {
    const [first] = this.derivationsOf(entry);
    if (first === undefined) return this.doubles[entry];
    return {
      operator: first.operator,
      left: this.expressionOf(first.left),
      right: this.expressionOf(first.right),
    };
  }
}
