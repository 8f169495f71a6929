import { bitAt, bitCount, mix, packBits } from '../../../engine/bits.js';
import { primitiveOf, type ReadonlyGenome } from '../../../engine/genome.js';
import type { BooleanFunction } from '../functions.js';
import { applyGate, Form, GATES, type Gate, type GateName } from '../gates.js';

/** Some rows of a truth table, as columns of 32 rows to a word. */
export interface Rows {
  words: number;
  /** The inputs' columns, one after another. Spare bits repeat the first row, so equal formulas give equal words. */
  inputs: Int32Array;
  outputs: Int32Array;
  /** The bits of the last word that are rows. */
  lastMask: number;
}

export function rowsOf({ inputs, outputs }: BooleanFunction, sample: Int32Array): Rows {
  const words = Math.ceil(sample.length / 32);
  const columns = new Int32Array(inputs * words);
  for (let position = 0; position < words * 32; position++) {
    const row = sample[position < sample.length ? position : 0];
    for (let input = 0; input < inputs; input++) {
      columns[input * words + (position >>> 5)] |= ((row >>> input) & 1) << position;
    }
  }
  return {
    words,
    inputs: columns,
    outputs: packBits(sample.length, (position) => bitAt(outputs, sample[position]) === 1),
    lastMask: (-1 >>> -sample.length) | 0,
  };
}

const INPUT: Gate = { arity: 0, form: Form.and, before: 0, after: 0 };

/** Runs programs on some rows, 32 at a time, and keeps the outputs of every node of the last one. */
export class Formula {
  readonly gateOfPrimitive: Gate[];
  length: number = 0;
  /** The inputs' columns, and then a column for each gate. */
  columns: Int32Array;
  // The rest are by node, which is a position in the program.
  primitives: Uint8Array = new Uint8Array(0);
  /** Where the node's outputs begin in `columns`. */
  columnAt: Int32Array = new Int32Array(0);
  /** The first node of its subtree. Its last operand is the node before it, and so on backwards. */
  starts: Int32Array = new Int32Array(0);
  /** The gates in its subtree. */
  gates: Int32Array = new Int32Array(0);

  constructor(
    public rows: Rows,
    inputs: number,
    gates: readonly GateName[],
  ) {
    this.columns = rows.inputs.slice();
    this.gateOfPrimitive = [...Array<Gate>(inputs).fill(INPUT), ...gates.map((name) => GATES[name])];
  }

  run({ genes, length }: ReadonlyGenome): void {
    if (length > this.starts.length) this.makeRoom(2 * length);
    const { gateOfPrimitive, columns, primitives, columnAt, starts, gates } = this;
    const { words } = this.rows;
    let free = this.rows.inputs.length;
    for (let node = 0; node < length; node++) {
      const primitive = primitiveOf(genes[node]);
      const gate = gateOfPrimitive[primitive];
      primitives[node] = primitive;
      if (gate.arity === 0) {
        columnAt[node] = primitive * words;
        starts[node] = node;
        gates[node] = 0;
        continue;
      }
      const last = node - 1;
      const second = gate.arity === 1 ? last : starts[last] - 1;
      const first = gate.arity === 3 ? starts[second] - 1 : second;
      starts[node] = starts[first];
      gates[node] =
        1 + gates[last] + (second < last ? gates[second] : 0) + (first < second ? gates[first] : 0);
      columnAt[node] = free;
      applyGate(gate, columns, free, words, columnAt[first], columnAt[second], columnAt[last]);
      free += words;
    }
    this.length = length;
  }

  /** Takes other rows that fill as many words. */
  changeRows(rows: Rows): void {
    this.rows = rows;
    this.columns.set(rows.inputs);
  }

  gateAt(node: number): Gate {
    return this.gateOfPrimitive[this.primitives[node]];
  }

  /** The count of wrong rows, were this node the answer. Counting stops once it has passed `limit`. */
  errorAt(node: number, limit: number): number {
    const { columns } = this;
    const { outputs, lastMask } = this.rows;
    const column = this.columnAt[node];
    const last = outputs.length - 1;
    let error = bitCount((columns[column + last] ^ outputs[last]) & lastMask);
    for (let word = 0; word < last && error <= limit; word++) {
      error += bitCount(columns[column + word] ^ outputs[word]);
    }
    return error;
  }

  /** Sets a bit for each row in which this node is wrong. */
  writeWrongRows(node: number, wrong: Int32Array): void {
    const { columns } = this;
    const { outputs, lastMask, words } = this.rows;
    const column = this.columnAt[node];
    for (let word = 0; word < words; word++) wrong[word] = columns[column + word] ^ outputs[word];
    wrong[words - 1] &= lastMask;
  }

  /** A hash of the node's outputs. Within 32 rows, different outputs never share one. */
  hashAt(node: number): number {
    const { columns } = this;
    const column = this.columnAt[node];
    let hash = 0;
    for (let word = 0; word < this.rows.words; word++) hash = mix(hash, columns[column + word]);
    return hash;
  }

  private makeRoom(nodes: number): void {
    const { inputs, words } = this.rows;
    this.columns = new Int32Array(inputs.length + nodes * words);
    this.columns.set(inputs);
    this.primitives = new Uint8Array(nodes);
    this.columnAt = new Int32Array(nodes);
    this.starts = new Int32Array(nodes);
    this.gates = new Int32Array(nodes);
  }
}
