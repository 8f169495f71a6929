import { range } from 'd3-array';
import { bitCount, packBits } from '../../engine/bits.js';
import { Random } from '../../engine/random.js';
import { InputError } from '../../errors.js';
import type { ExactSetting } from '../../exact/reach.js';
import { formatCount, plural } from '../../format.js';
import { shortDigest } from '../digests.js';
import type { Instance } from '../problem.js';
import { DEFAULT_GATES, type GateName } from './gates.js';

export const MAX_INPUTS = 16;

/** What a search or a proof has to make. */
export interface BooleanFunction {
  inputs: number;
  gates: readonly GateName[];
  /** Bit r is the output in row r, where `xi` is bit i of r. */
  outputs: Int32Array;
}

/** Benchmarks of the literature, with the gates that they are usually studied with. */
interface Family {
  sizes: readonly number[];
  sizesText: string;
  gates: readonly GateName[];
  outputAt(row: number, inputs: number): boolean;
}

const ANY_SIZE = range(2, MAX_INPUTS + 1);

const FAMILIES: Record<string, Family> = {
  multiplexer: {
    // The next size after 11 is the one function that may pass MAX_INPUTS.
    sizes: [3, 6, 11, 20],
    sizesText: '3, 6, 11 or 20',
    gates: ['and', 'or', 'not', 'if'],
    outputAt(row, inputs) {
      const addressBits = 31 - Math.clz32(inputs);
      const address = row & ((1 << addressBits) - 1);
      return ((row >>> (addressBits + address)) & 1) === 1;
    },
  },
  'even-parity': {
    sizes: ANY_SIZE,
    sizesText: `2 to ${MAX_INPUTS}`,
    gates: DEFAULT_GATES,
    outputAt: (row) => bitCount(row) % 2 === 0,
  },
  majority: {
    sizes: ANY_SIZE,
    sizesText: `2 to ${MAX_INPUTS}`,
    gates: DEFAULT_GATES,
    outputAt: (row, inputs) => 2 * bitCount(row) > inputs,
  },
  comparator: {
    sizes: ANY_SIZE.filter((inputs) => inputs % 2 === 0),
    sizesText: `an even count of 2 to ${MAX_INPUTS}`,
    gates: DEFAULT_GATES,
    outputAt: (row, inputs) => row % 2 ** (inputs / 2) < row >>> (inputs / 2),
  },
};

/** The benchmark of a name such as `multiplexer-11`. */
function benchmarkOf(name: string): Family & { inputs: number } {
  const [, familyName = '', size] = name.match(/^([a-z-]+)-([1-9]\d*)$/) ?? [];
  const shown = JSON.stringify(name.slice(0, 40));
  if (!Object.hasOwn(FAMILIES, familyName)) {
    if (/^[01\s]+$/.test(name)) throw new InputError(`write a truth table as { table: ${shown} }.`);
    const known = Object.keys(FAMILIES).map((family) => `${family}-N`);
    throw new InputError(
      `there is no benchmark ${shown}. The names are ${known.join(', ')}, where N counts the inputs.`,
    );
  }
  const [family, inputs] = [FAMILIES[familyName], Number(size)];
  if (family.sizes.includes(inputs)) return { ...family, inputs };
  throw new InputError(`there is no benchmark ${shown}: ${familyName} takes ${family.sizesText} inputs.`);
}

/** A truth table as people write it, perhaps in groups or on several lines, as its 0s and 1s alone. */
export function readTruthTable(text: string): string {
  const table = text.replace(/[\s_]/g, '');
  const stray = table.match(/[^01]/u);
  if (stray) {
    throw new InputError(
      `a table holds only 0 and 1, but the output of row ${stray.index} is ${JSON.stringify(stray[0])}.`,
    );
  }
  const rows = table.length;
  if (rows > 2 ** MAX_INPUTS) {
    throw new InputError(
      `a table of ${formatCount(rows)} rows is past the limit of ${MAX_INPUTS} inputs, or ${formatCount(2 ** MAX_INPUTS)} rows.`,
    );
  }
  if (rows < 2) throw new InputError(`a table needs at least 2 rows, for one input, and this has ${rows}.`);
  const inputs = 31 - Math.clz32(rows);
  if (rows !== 2 ** inputs) {
    throw new InputError(
      `a table's length must be a power of two, and this has ${formatCount(rows)} rows: ` +
        `it takes ${formatCount(2 ** inputs)} for ${plural(inputs, 'input')}, and ${formatCount(2 ** (inputs + 1))} for ${inputs + 1}.`,
    );
  }
  return table;
}

/** Different tables, each as likely as any other. A longer deal begins with the shorter one. */
export function dealTables(count: number, inputs: number, seed: string, excluded: string[] = []): string[] {
  const rows = 2 ** inputs;
  const barred = new Set(excluded.filter(({ length }) => length === rows));
  if (count > 2 ** rows - barred.size) {
    throw new InputError(
      `cannot deal ${formatCount(count)} functions: there are only ${formatCount(2 ** rows - barred.size)} of ${plural(inputs, 'input')}${barred.size > 0 ? ' that are not excluded' : ''}.`,
    );
  }
  const random = new Random(`${seed}/boolean/${inputs}`);
  const word = (): string => (random.int32() >>> 0).toString(2).padStart(32, '0').slice(0, rows);
  const tables = new Set<string>();
  while (tables.size < count) {
    const table = Array.from({ length: Math.ceil(rows / 32) }, word).join('');
    if (!barred.has(table)) tables.add(table);
  }
  return [...tables];
}

/** Every stored run repeats its instance, so a longer table is kept elsewhere. */
const MAX_LISTED_INPUTS = 11;
const LONGEST_TABLE_IN_ID = 32;
const TABLE_PREFIX = 'table-';

/** The id of a benchmark is its name. */
export interface BooleanInstance extends Instance {
  inputs: number;
  table?: string;
}

export type BooleanSettings = {
  type: 'boolean';
  /** Without it, each function has its usual gates. */
  gates?: GateName[];
  exact?: ExactSetting;
  /** The tables that are too long for an instance, which every stored run repeats, by the instance's id. */
  longTables?: Record<string, string>;
};

export function isBenchmark({ id }: Instance): boolean {
  return !id.startsWith(TABLE_PREFIX);
}

export function benchmarkInstance(name: string): BooleanInstance {
  const { inputs, outputAt } = benchmarkOf(name);
  if (inputs > MAX_LISTED_INPUTS) return { id: name, inputs };
  const table = Array.from({ length: 2 ** inputs }, (_, row) => Number(outputAt(row, inputs))).join('');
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
  const table = tableOf(settings, instance);
  const { gates, outputAt } = isBenchmark(instance)
    ? benchmarkOf(id)
    : { gates: DEFAULT_GATES, outputAt: (row: number) => table[row] === '1' };
  const outputs = packBits(2 ** inputs, (row) => outputAt(row, inputs));
  return { inputs, gates: settings.gates ?? gates, outputs };
}
