import { closest } from 'fastest-levenshtein';
import { InputError, rethrowAt, withPlace } from '../../errors.js';
import { quote } from '../../tables/cells.js';
import type { InputFile } from '../../tables/file.js';
import { digestOfTable, TABLE_EXTENSION } from '../data-tables.js';
import type { ExpandContext } from '../problem.js';
import { BENCHMARK_NAMES, BENCHMARKS, type BenchmarkName } from './benchmarks/definitions.js';
import { readData, readTestData } from './data/read-data.js';
import { DEFAULT_TEST_SHARE, splitRows } from './data/split.js';
import { type RegressionInstance, rowsOfBenchmark } from './instance.js';
import { checkExactOn } from './proof.js';
import { type FileSource, type RegressionConfig, type RegressionSettings, sourcesOf } from './schema.js';
import { packTable, unpackTable } from './stored-table.js';

/** Ids stand in paths and commands. */
const asId = (text: string): string => text.replace(/[^\p{L}\p{N}._-]+/gu, '_').slice(0, 40);

export function benchmarkInstance(name: string, given?: number | string): RegressionInstance {
  if (!Object.hasOwn(BENCHMARKS, name)) {
    const help = /\.\w+$/.test(name)
      ? `For a file, write { "file": ${quote(name)} }.`
      : `The nearest is "${closest(name.slice(0, 40).toLowerCase(), BENCHMARK_NAMES)}". There are nguyen-1 to 12, keijzer-1 to 15, pagie-1 and 2, and vladislavleva-1 to 8.`;
    throw new InputError(`problem.data: there is no benchmark ${quote(name)}. ${help}`);
  }
  const benchmark = name as BenchmarkName;
  const rows = rowsOfBenchmark(benchmark).train.target.length;
  if (given === undefined) return { id: name, name, rows, benchmark };
  const seed = String(given);
  if (asId(seed) !== seed)
    throw new InputError("problem.data: a benchmark's seed is a number, or a word of up to 40 letters.");
  return { id: `${name}-seed-${seed}`, name: `${name} (seed ${seed})`, rows, benchmark, seed };
}

async function bytesOf({ bytes }: InputFile): Promise<Uint8Array<ArrayBuffer>> {
  const pieces: Blob[] = [];
  for await (const piece of bytes) pieces.push(new Blob([piece.slice()]));
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

async function tableOf(source: FileSource, context: ExpandContext): Promise<Uint8Array<ArrayBuffer>> {
  const { file, test = DEFAULT_TEST_SHARE, seed = context.seed } = source;
  // A stored experiment names its own copy of the rows, which is split already.
  if (file.endsWith(TABLE_EXTENSION))
    return bytesOf(context.openFile(file)).catch((error) => rethrowAt(file, error));
  const { data, notes } = await readData(context.openFile(file), source);
  for (const note of notes) context.warn(`${file}: ${note}`);
  const split = withPlace(file, () => splitRows(data, typeof test === 'number' ? test : 0, String(seed)));
  if (typeof test === 'number') return packTable(split);
  const held = await readTestData(context.openFile(test), data, source);
  for (const note of held.notes) context.warn(`${test}: ${note}`);
  return packTable({ train: data, test: held.data });
}

/** Reads the files, and drops repeated instances. */
export async function expandData(
  config: RegressionConfig,
  context: ExpandContext,
): Promise<{
  settings: RegressionSettings;
  instances: RegressionInstance[];
  tables: Map<string, Uint8Array>;
}> {
  const { data: _, ...settings } = config;
  const tables = new Map<string, Uint8Array>();
  const instances = new Map<string, RegressionInstance>();

  async function fileInstance(source: FileSource): Promise<RegressionInstance> {
    const bytes = await tableOf(source, context);
    const dataDigest = digestOfTable(bytes);
    const name = source.name ?? source.file.replace(/^.*[\\/]|\.\w+$/gs, '').slice(0, 60);
    tables.set(dataDigest, bytes);
    return {
      id: `${asId(name)}-${dataDigest.slice(0, 8)}`,
      name,
      rows: unpackTable(bytes).train.target.length,
      dataDigest,
    };
  }

  for (const source of sourcesOf(config)) {
    let instance: RegressionInstance;
    if (typeof source === 'string') instance = benchmarkInstance(source);
    else if ('benchmark' in source) instance = benchmarkInstance(source.benchmark, source.seed);
    else instance = await fileInstance(source);
    if (instances.has(instance.id)) context.warn(`Dropped a repeat of ${instance.name}.`);
    instances.set(instance.id, instance);
  }
  checkExactOn([...instances.values()], settings, tables);
  return { settings, instances: [...instances.values()], tables };
}
