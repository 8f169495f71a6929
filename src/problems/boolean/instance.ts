import { packBits } from '../../engine/bits.js';
import type { Instance } from '../problem.js';
import { shortDigest } from '../short-digest.js';
import { benchmarkOf } from './benchmarks.js';
import { DEFAULT_GATES, type GateName } from './gates.js';
import type { BooleanSettings } from './schema.js';

/** Every stored run repeats its instance, so a longer table is kept elsewhere. */
const MAX_LISTED_INPUTS = 11;
const LONGEST_TABLE_IN_ID = 32;
const TABLE_PREFIX = 'table-';

/** The id of a benchmark is its name. */
export interface BooleanInstance extends Instance {
  inputs: number;
  table?: string;
}

/** What a search or a proof has to make. */
export interface BooleanFunction {
  inputs: number;
  gates: readonly GateName[];
  /** Bit r is the output in row r, where `xi` is bit i of r. */
  outputs: Int32Array;
}

export function isBenchmark({ id }: Instance): boolean {
  return !id.startsWith(TABLE_PREFIX);
}

export function benchmarkInstance(name: string): BooleanInstance {
  const { inputs, outputAt } = benchmarkOf(name);
  if (inputs > MAX_LISTED_INPUTS) return { id: name, inputs };
  const table = Array.from({ length: 2 ** inputs }, (_, row) => Number(outputAt(row))).join('');
  return { id: name, inputs, table };
}

/** Its id reads `table-0110`; a long table shrinks to its count of inputs and a 64-bit digest. */
export function tableInstance(table: string): BooleanInstance {
  const inputs = Math.log2(table.length);
  const id =
    TABLE_PREFIX + (table.length <= LONGEST_TABLE_IN_ID ? table : `${inputs}n-${shortDigest(table)}`);
  return inputs > MAX_LISTED_INPUTS ? { id, inputs } : { id, inputs, table };
}

/** The table of an instance that is no benchmark. */
export function tableOf({ longTables = {} }: BooleanSettings, { id, table }: BooleanInstance): string {
  return table ?? longTables[id];
}

export function functionOf(settings: BooleanSettings, instance: BooleanInstance): BooleanFunction {
  const { id, inputs } = instance;
  if (isBenchmark(instance)) {
    const { gates, outputAt } = benchmarkOf(id);
    return { inputs, gates: settings.gates ?? gates, outputs: packBits(2 ** inputs, outputAt) };
  }
  const table = tableOf(settings, instance);
  const outputs = packBits(table.length, (row) => table[row] === '1');
  return { inputs, gates: settings.gates ?? DEFAULT_GATES, outputs };
}
