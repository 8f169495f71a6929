import { Random } from '../../engine/random.js';
import { InputError } from '../../errors.js';
import { formatCount, plural } from '../../format.js';
import { MAX_INPUTS } from './benchmarks.js';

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
export function dealTables(count: number, inputs: number, seed: string): string[] {
  const rows = 2 ** inputs;
  if (count > 2 ** rows) {
    throw new InputError(
      `cannot deal ${formatCount(count)} functions: there are only ${formatCount(2 ** rows)} of ${plural(inputs, 'input')}.`,
    );
  }
  const random = new Random(`${seed}/boolean/${inputs}`);
  const word = (): string => (random.int32() >>> 0).toString(2).padStart(32, '0').slice(0, rows);
  const tables = new Set<string>();
  while (tables.size < count) tables.add(Array.from({ length: Math.ceil(rows / 32) }, word).join(''));
  return [...tables];
}
