import type { Child } from '../../../engine/operators.js';
import { type Decoder, LEAF } from './decoder.js';

const CAPACITY = 1 << 14;
const TABLE_BITS = 15;
const TABLE_MASK = (1 << TABLE_BITS) - 1;
/** A look-up gives up after this many entries of one value, of which 30 numbers can make thousands. */
const MAX_VISITS = 64;
export const NONE = 0;

function hashOf(value: number): number {
  return Math.imul((value | 0) ^ ((value * 1048573) | 0), 0x9e3779b1);
}

/**
 * Sub-expressions of programs that this run has scored, one for each value and set of numbers.
 * It is emptied when full. Entries point at their operands' entries, and 0 is no entry.
 */
export class ExpressionStore {
  private readonly values: Float64Array = new Float64Array(CAPACITY);
  private readonly used: Int32Array = new Int32Array(CAPACITY);
  private readonly primitives: Uint8Array = new Uint8Array(CAPACITY);
  private readonly operations: Uint8Array = new Uint8Array(CAPACITY);
  private readonly left: Uint16Array = new Uint16Array(CAPACITY);
  private readonly right: Uint16Array = new Uint16Array(CAPACITY);
  private readonly nextWithValue: Uint16Array = new Uint16Array(CAPACITY);
  private readonly firstWithValue: Uint16Array = new Uint16Array(1 << TABLE_BITS);
  private readonly byValueAndNumbers: Uint16Array = new Uint16Array(1 << TABLE_BITS);
  /** Half of all nodes are numbers, which need no search. */
  private readonly entryOfNumber: Uint16Array = new Uint16Array(32);
  private readonly entryOfNode: Uint16Array;
  private readonly decoder: Decoder;
  private readonly primitiveOfOperator: number[];
  private count: number = 1;

  constructor(decoder: Decoder, primitiveOfOperator: number[]) {
    this.decoder = decoder;
    this.primitiveOfOperator = primitiveOfOperator;
    this.entryOfNode = new Uint16Array(decoder.nodes.length);
  }

  /** Adds the nodes of the program decoded last that have at most `maxOperations`. */
  learn(maxOperations: number): void {
    const { decoder } = this;
    if (this.count + decoder.nodeCount > CAPACITY) {
      this.count = 1;
      this.entryOfNumber.fill(NONE);
      this.firstWithValue.fill(NONE);
      this.byValueAndNumbers.fill(NONE);
    }
    const { nodes, nodeCount, operations, left } = decoder;
    const { entryOfNode, entryOfNumber } = this;
    for (let index = 0; index < nodeCount; index++) {
      const node = nodes[index];
      const length = operations[node];
      if (length > maxOperations) continue;
      let entry = length === 0 ? entryOfNumber[left[node]] : NONE;
      if (entry === NONE) {
        entry = this.entryFor(node);
        if (length === 0) entryOfNumber[left[node]] = entry;
      }
      entryOfNode[node] = entry;
    }
  }

  /** The shortest entry with the value in `register`, none of the `taken` numbers and a length in range. */
  find(register: number, taken: number, minOperations: number, maxOperations: number): number {
    const value = this.decoder.values.numberAt(register);
    let found = NONE;
    let limit = maxOperations;
    let entry = this.firstWithValue[hashOf(value) >>> (32 - TABLE_BITS)];
    for (let visits = 0; entry !== NONE && visits < MAX_VISITS; visits++) {
      const operations = this.operations[entry];
      const fits = (this.used[entry] & taken) === 0 && operations >= minOperations && operations <= limit;
      if (fits && this.values[entry] === value) {
        found = entry;
        limit = operations - 1;
      }
      entry = this.nextWithValue[entry];
    }
    return found;
  }

  write(entry: number, child: Child): void {
    if (this.operations[entry] > 0) {
      this.write(this.left[entry], child);
      this.write(this.right[entry], child);
    }
    child.push(this.primitives[entry]);
  }

  private entryFor(node: number): number {
    const { decoder, byValueAndNumbers } = this;
    const value = decoder.values.numberAt(node);
    const used = decoder.used[node];
    const hash = hashOf(value);
    let slot = (hash + Math.imul(used, 0x85ebca6b)) >>> (32 - TABLE_BITS);
    for (; byValueAndNumbers[slot] !== NONE; slot = (slot + 1) & TABLE_MASK) {
      const known = byValueAndNumbers[slot];
      if (this.values[known] === value && this.used[known] === used) return known;
    }
    const entry = this.count++;
    const operator = decoder.operators[node];
    byValueAndNumbers[slot] = entry;
    this.values[entry] = value;
    this.used[entry] = used;
    this.operations[entry] = decoder.operations[node];
    this.primitives[entry] = operator === LEAF ? decoder.left[node] : this.primitiveOfOperator[operator];
    if (operator !== LEAF) {
      this.left[entry] = this.entryOfNode[decoder.left[node]];
      this.right[entry] = this.entryOfNode[decoder.right[node]];
    }
    this.nextWithValue[entry] = this.firstWithValue[hash >>> (32 - TABLE_BITS)];
    this.firstWithValue[hash >>> (32 - TABLE_BITS)] = entry;
    return entry;
  }
}
