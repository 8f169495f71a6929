import { closest } from 'fastest-levenshtein';
import { z } from 'zod';
import { InputError, rethrowAt, withPlace } from '../../errors.js';
import { exactSchema } from '../../exact/reach.js';
import { DECIMAL_MARKS, quote } from '../../tables/cells.js';
import type { InputFile } from '../../tables/file.js';
import { digestOfTable, TABLE_EXTENSION } from '../digests.js';
import type { ExpandContext } from '../problem.js';
import { BENCHMARK_NAMES, BENCHMARKS, type BenchmarkName } from './benchmarks.js';
import { readData, readTestData } from './data/read-data.js';
import { SPLITS, splitRows } from './data/split.js';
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

const seed = z.union([z.int(), z.string().min(1)]).optional();

const benchmark = z.strictObject({
  benchmark: z.string().describe('The name of a benchmark.'),
  seed: seed.describe('Draws other points for a benchmark whose points are random.'),
});

const file = z.strictObject({
  file: z.string().min(1).describe('A table of data, such as a CSV file, relative to the config.'),
  target: z
    .string()
    .min(1)
    .optional()
    .describe('The column to predict. Default: one named target, or the last.'),
  test: z
    .union([z.number().min(0).lt(1), z.string().min(1)])
    .optional()
    .describe(
      'The share of rows held back for testing, 0 for none, or a file of test rows. Default: 0.25, if the table can spare it.',
    ),
  split: z.enum(SPLITS).optional().describe('Which rows are held back. Default: random.'),
  sigma: z.string().min(1).optional().describe("The column of each row's standard deviation."),
  weights: z.string().min(1).optional().describe("The column of each row's weight."),
  seed: seed.describe("Picks the rows that are held back. Default: the experiment's seed."),
  name: z.string().min(1).max(60).optional().describe("Names the instance. Default: the file's name."),
  ignore: z.array(z.string().min(1)).optional().describe('Columns to leave out, by name.'),
  decimal: z
    .enum(DECIMAL_MARKS)
    .optional()
    .describe('The decimal mark, for a file in which a number such as 1,234 is ambiguous.'),
});

const source = z.union([
  z.string().min(1).describe('A benchmark, such as nguyen-7, keijzer-4, pagie-1 or vladislavleva-4.'),
  benchmark,
  file,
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
type FileSource = z.infer<typeof file>;

/** The operators and the loss are written out, so that a stored experiment keeps them whatever becomes of the defaults. */
export function settingsOf({
  data: _,
  operators,
  loss = 'squared',
  ...rest
}: RegressionConfig): RegressionSettings {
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

async function bytesOf({ bytes }: InputFile): Promise<Uint8Array<ArrayBuffer>> {
  const pieces: Blob[] = [];
  for await (const piece of bytes) pieces.push(new Blob([piece.slice()]));
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

async function tableOf(source: FileSource, context: ExpandContext): Promise<Uint8Array<ArrayBuffer>> {
  const { file, test, split, seed = context.seed } = source;
  // A stored experiment names its own copy of the rows, which is split already.
  if (file.endsWith(TABLE_EXTENSION))
    return bytesOf(context.openFile(file)).catch((error) => rethrowAt(file, error));
  const { data, notes } = await readData(context.openFile(file), source);
  for (const note of notes) context.warn(`${file}: ${note}`);
  const held =
    typeof test === 'string' ? await readTestData(context.openFile(test), data, source) : undefined;
  for (const note of held?.notes ?? []) context.warn(`${test}: ${note}`);
  const parts = withPlace(file, () =>
    splitRows(data, { test: held?.data ?? (test as number), split, seed: String(seed) }),
  );
  for (const note of parts.notes) context.warn(`${file}: ${note}`);
  return packTable(parts);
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
    return {
      id: `${asId(name)}-${dataDigest.slice(0, 8)}`,
      name,
      rows: split.train.target.length,
      dataDigest,
    };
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
