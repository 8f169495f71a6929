import { InputError } from '../../errors.js';
import type { Attachments, Instance } from '../problem.js';
import type { BenchmarkName } from './benchmarks/definitions.js';
import { benchmarkData } from './benchmarks/points.js';
import type { RegressionSettings } from './schema.js';
import {
  DEFAULT_MAX_SIZE,
  DEFAULT_OPERATORS,
  DEFAULT_PLAIN_SIZE,
  type Grammar,
  hasWeights,
  type Setup,
} from './setup.js';
import { type Split, unpackTable } from './stored-table.js';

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

export function grammarOf(settings: Partial<Grammar>, benchmark: string = ''): Grammar {
  const isNguyen = benchmark.startsWith('nguyen-');
  const usual = isNguyen ? DEFAULT_OPERATORS.filter((operator) => operator !== 'sqrt') : DEFAULT_OPERATORS;
  const { operators = usual, constants = isNguyen ? 'none' : 'fit' } = settings;
  const { maxSize = hasWeights({ operators, constants }) ? DEFAULT_MAX_SIZE : DEFAULT_PLAIN_SIZE } = settings;
  return { operators, constants: Array.isArray(constants) ? [...new Set(constants)] : constants, maxSize };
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
  const { benchmark, seed, dataDigest } = instance;
  if (benchmark) return { ...grammarOf(settings, benchmark), ...rowsOfBenchmark(benchmark, seed) };
  const bytes = attachments.get(dataDigest ?? '');
  if (!(bytes instanceof Uint8Array)) throw new InputError(`The rows of ${instance.id} are not at hand.`);
  return { ...grammarOf(settings), ...unpackTable(bytes) };
}
