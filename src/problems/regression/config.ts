import { closest } from 'fastest-levenshtein';
import * as z from 'zod';
import { InputError, rethrowAt, withPlace } from '../../errors.js';
import { exactSchema } from '../../exact/reach.js';
import { quote } from '../../tables/cells.js';
import { digestOfTable, TABLE_EXTENSION, type Tables } from '../digests.js';
import type { ExpandContext } from '../problem.js';
import { BENCHMARK_NAMES, BENCHMARKS, type BenchmarkName } from './benchmarks.js';
import { type FileSource, fileSchema, readSplit, seedSchema } from './data/read-data.js';
import { MAX_FORMULA_SIZE } from './formula/formula.js';
import { DEFAULT_OPERATORS, OPERATORS, type OperatorName } from './formula/operators.js';
import {
  packTable,
  type RegressionInstance,
  type RegressionSettings,
  rowsOfBenchmark,
  setupOf,
  unpackTable,
} from './instance.js';
import { LOSSES } from './loss.js';
import { checkExactOn } from './proof.js';
import { checkScale } from './setup.js';

/** With the operators and the variables, these must fit a gene's byte. */
const MAX_CONSTANTS = 40;
const MAX_DATA_SETS = 10_000;
const NGUYEN_OPERATORS: OperatorName[] = ['+', '-', '*', '/', 'sin', 'cos', 'exp', 'log'];

const benchmark = z.strictObject({
  benchmark: z.string().describe('The name of a benchmark.'),
  seed: seedSchema.optional().describe('Draws other points for a benchmark whose points are random.'),
});

const source = z.union([
  z.string().min(1).describe('A benchmark, such as nguyen-7, keijzer-4, pagie-1 or vladislavleva-4.'),
  benchmark,
  fileSchema,
]);

const operators = z.array(z.enum(OPERATORS)).min(1).optional();

export const grammarShape = {
  operators: operators.describe(`The operators allowed. Default: ${DEFAULT_OPERATORS.join(' ')}.`),
  constants: z
    .union([z.enum(['fit', 'none']), z.array(z.number()).max(MAX_CONSTANTS)])
    .optional()
    .describe('Numbers are fitted, not allowed, or taken from a list. Default: fit; for Nguyen, none.'),
  maxSize: z
    .int()
    .min(1)
    .max(MAX_FORMULA_SIZE)
    .optional()
    .describe(
      'The most nodes in a printed formula, weights and constants included. Default: 85 with fitted weights, else 31.',
    ),
};

export const regressionSchema = z.strictObject({
  type: z.literal('regression').describe('Symbolic regression: a formula that fits rows of numbers.'),
  data: z
    .union([...source.options, z.array(source).min(1).max(MAX_DATA_SETS)])
    .describe('A benchmark or a file; or a list of these.'),
  ...grammarShape,
  nguyenOperators: operators.describe(
    `Those of the Nguyen benchmarks. Default: "operators" where it is given, else ${NGUYEN_OPERATORS.join(' ')}.`,
  ),
  loss: z
    .enum(LOSSES)
    .optional()
    .describe('What the search minimises: squared errors (the default), or those of logarithms.'),
  exact: exactSchema,
});

export type RegressionConfig = z.infer<typeof regressionSchema>;
export type DataSource = z.infer<typeof source>;

/** The operators and the loss are written out, so that a stored experiment keeps them whatever becomes of the defaults. */
export function settingsOf(config: RegressionConfig): RegressionSettings {
  const { data: _, operators, loss = 'squared', ...rest } = config;
  if (operators) return { ...rest, operators, loss };
  return { nguyenOperators: NGUYEN_OPERATORS, ...rest, operators: DEFAULT_OPERATORS, loss };
}

/** A bare name stands for a benchmark. */
export function sourcesOf({ data }: RegressionConfig): Exclude<DataSource, string>[] {
  return [data].flat().map((source) => (typeof source === 'string' ? { benchmark: source } : source));
}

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

async function tableOf(source: FileSource, context: ExpandContext): Promise<Uint8Array<ArrayBuffer>> {
  const { file, seed = context.seed } = source;
  if (!file.endsWith(TABLE_EXTENSION)) {
    const warn = (note: string, path: string): void => context.warn(`${path}: ${note}`);
    return packTable(await readSplit({ ...source, seed }, context.openFile, warn));
  }
  // A stored experiment names its own copy of the rows, which is split already.
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  try {
    for await (const piece of context.openFile(file).bytes) pieces.push(piece.slice());
  } catch (error) {
    rethrowAt(file, error);
  }
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

/** Reads the files, and drops repeated instances. */
export async function expandData(
  config: RegressionConfig,
  context: ExpandContext,
): Promise<{ settings: RegressionSettings; instances: RegressionInstance[]; tables: Tables }> {
  const settings = settingsOf(config);
  const tables = new Map<string, Uint8Array>();
  const instances = new Map<string, RegressionInstance>();

  async function fileInstance(source: FileSource): Promise<RegressionInstance> {
    const bytes = await tableOf(source, context);
    const dataDigest = digestOfTable(bytes);
    const name = source.name ?? source.file.replace(/^.*[\\/]|\.\w+$/gs, '').slice(0, 60);
    const split = unpackTable(bytes);
    withPlace(source.file, () => checkScale(split));
    tables.set(dataDigest, bytes);
    const id = `${asId(name)}-${dataDigest.slice(0, 8)}`;
    return { id, name, rows: split.train.target.length, dataDigest };
  }

  for (const source of sourcesOf(config)) {
    const instance =
      'benchmark' in source ? benchmarkInstance(source.benchmark, source.seed) : await fileInstance(source);
    if (settings.loss === 'relative') withPlace(instance.name, () => setupOf(settings, instance, tables));
    if (instances.has(instance.id)) context.warn(`Dropped a repeat of ${instance.name}.`);
    instances.set(instance.id, instance);
  }
  checkExactOn([...instances.values()], settings, tables);
  return { settings, instances: [...instances.values()], tables };
}
