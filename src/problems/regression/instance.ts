import * as z from 'zod';
import { InputError } from '../../errors.js';
import type { ExactSetting } from '../../exact/reach.js';
import type { Attachments, Instance } from '../problem.js';
import { type BenchmarkName, benchmarkData } from './benchmarks.js';
import type { DataSet } from './data/data-set.js';
import type { OperatorName } from './formula/operators.js';
import { type Loss, withLoss } from './loss.js';
import { categoriesSchema } from './model.js';
import { type Grammar, grammarOf, type Setup, type Split, setupWith } from './setup.js';

// A table is the length of its header (4 bytes), the header as JSON, and from the next multiple of 8 bytes its
// columns as doubles: the training inputs and target, then the test rows likewise, then any weights of the training
// rows. Numbers are little-endian.

const headerSchema = z.object({
  names: z.array(z.string()).min(1),
  variables: z.array(z.string()).min(1),
  targetName: z.string(),
  rows: z.int().min(1),
  testRows: z.int().min(0),
  weighting: z.enum(['sigma', 'weights']).optional(),
  categories: categoriesSchema.optional(),
});

const columnsStart = (headerBytes: number): number => Math.ceil((4 + headerBytes) / 8) * 8;

export function packTable({ train, test }: Split): Uint8Array<ArrayBuffer> {
  const { names, variables, targetName, weights, weighting, categories } = train;
  const counts = { rows: train.target.length, testRows: test?.target.length ?? 0 };
  const header = new TextEncoder().encode(
    JSON.stringify({ names, variables, targetName, ...counts, weighting, categories }),
  );
  const columns = (test ? [train, test] : [train]).flatMap(({ inputs, target }) => [...inputs, target]);
  if (weights) columns.push(weights);
  let offset = columnsStart(header.length);
  const bytes = new Uint8Array(columns.reduce((length, column) => length + column.byteLength, offset));
  new DataView(bytes.buffer).setUint32(0, header.length, true);
  bytes.set(header, 4);
  for (const column of columns) {
    new Float64Array(bytes.buffer, offset, column.length).set(column);
    offset += column.byteLength;
  }
  return bytes;
}

function headerOf(bytes: Uint8Array): z.infer<typeof headerSchema> & { start: number } {
  try {
    const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
    const header = headerSchema.parse(JSON.parse(new TextDecoder().decode(bytes.slice(4, 4 + length))));
    const start = columnsStart(length);
    const { variables, rows, testRows, weighting } = header;
    const cells = (variables.length + 1) * (rows + testRows) + (weighting ? rows : 0);
    if (start + 8 * cells === bytes.length) return { ...header, start };
  } catch {
    // The message below covers every way in which it can be wrong.
  }
  throw new InputError('This is not a whole table from the data folder of a results folder.');
}

/** The columns are views of `bytes`, which must begin at a multiple of 8. */
export function unpackTable(bytes: Uint8Array): Split {
  const { start, rows, testRows, weighting, ...naming } = headerOf(bytes);
  let offset = bytes.byteOffset + start;
  const column = (count: number): Float64Array => {
    offset += 8 * count;
    return new Float64Array(bytes.buffer, offset - 8 * count, count);
  };
  const take = (count: number): DataSet => ({
    ...naming,
    inputs: naming.variables.map(() => column(count)),
    target: column(count),
  });
  const [train, test] = [take(rows), testRows > 0 ? take(testRows) : null];
  return { train: weighting ? { ...train, weights: column(rows), weighting } : train, test };
}

/** `constants` and `maxSize` may stay out, since their defaults depend on the instance. */
export interface RegressionSettings extends Partial<Grammar> {
  type: 'regression';
  operators: OperatorName[];
  nguyenOperators?: OperatorName[];
  loss: Loss;
  exact?: ExactSetting;
}

/** Every run's line repeats its instance, so the rows are not in it: they come from a name or a digest. */
export interface RegressionInstance extends Instance {
  name: string;
  /** The count of training rows. */
  rows: number;
  benchmark?: BenchmarkName;
  seed?: string;
}

const KEPT_BENCHMARKS = 64;
/** Some test grids have 361,201 points, which take longer to make than a short run does. */
const benchmarks = new Map<string, Split>();

/** The grammar of a file, or of the benchmark of this name. */
export function grammarFor(settings: Partial<RegressionSettings>, benchmark: string = ''): Grammar {
  if (!benchmark.startsWith('nguyen-')) return grammarOf(settings);
  const { operators, nguyenOperators = operators, constants = 'none', maxSize } = settings;
  return grammarOf({ operators: nguyenOperators, constants, maxSize });
}

export function rowsOfBenchmark(name: BenchmarkName, seed: string = ''): Split {
  const key = `${name}/${seed}`;
  if (benchmarks.size === KEPT_BENCHMARKS && !benchmarks.has(key)) benchmarks.clear();
  const rows = benchmarks.get(key) ?? benchmarkData(name, seed);
  benchmarks.set(key, rows);
  return rows;
}

export function setupOf(
  settings: RegressionSettings,
  instance: RegressionInstance,
  attachments: Attachments,
): Setup {
  const { benchmark, seed, dataDigest = '' } = instance;
  const bytes = attachments.get(dataDigest);
  const stored = bytes instanceof Uint8Array && unpackTable(bytes);
  const rows = benchmark ? rowsOfBenchmark(benchmark, seed) : stored;
  if (!rows) throw new InputError(`The rows of ${instance.id} are not at hand.`);
  return withLoss(setupWith(grammarFor(settings, benchmark), rows), settings.loss);
}
