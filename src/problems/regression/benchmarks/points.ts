import { Random } from '../../../engine/random.js';
import type { DataSet } from '../data/data-set.js';
import { BENCHMARKS, type Benchmark, type BenchmarkName, type Points } from './definitions.js';

const FRESH_POINTS = 1000;

function columnsOf(points: Points, seed: string): Float64Array[] {
  if ('count' in points) {
    const random = new Random(seed);
    return points.ranges.map(({ from, to }) =>
      new Float64Array(points.count).map(() => from + (to - from) * random.fraction()),
    );
  }
  // A range that is a whole number of steps long ends on its last point, however the division rounds.
  const counts = points.grid.map(({ from, to, step }) => Math.floor((to - from) / step + 1e-9) + 1);
  const productFrom = (index: number): number =>
    counts.slice(index).reduce((total, count) => total * count, 1);
  return points.grid.map(({ from, step }, index) => {
    const period = productFrom(index + 1);
    return new Float64Array(productFrom(0)).map(
      (_, row) => from + step * (Math.floor(row / period) % counts[index]),
    );
  });
}

function dataAt({ target }: Benchmark, points: Points, seed: string): DataSet {
  const inputs = columnsOf(points, seed);
  const variables = inputs.map((_, index) => (inputs.length > 3 ? `x${index + 1}` : 'xyz'[index]));
  const values = inputs[0].map((_, row) => target(...inputs.map((column) => column[row])));
  return { names: variables, variables, inputs, targetName: 'f', target: values };
}

function drawnLike(points: Points): Points {
  return { count: FRESH_POINTS, ranges: 'count' in points ? points.ranges : points.grid };
}

/** The same rows for every experiment, unless a config gives the benchmark a seed of its own. */
export function benchmarkData(name: BenchmarkName, seed: string = ''): { train: DataSet; test: DataSet } {
  const benchmark = BENCHMARKS[name];
  const { train, test = drawnLike(train) } = benchmark;
  return {
    train: dataAt(benchmark, train, `${name}/${seed}/train`),
    test: dataAt(benchmark, test, `${name}/${seed}/test`),
  };
}

/** Points from the training ranges that no run has seen, on which a recovered formula must be exact too. */
export function freshData(name: BenchmarkName): DataSet {
  return dataAt(BENCHMARKS[name], drawnLike(BENCHMARKS[name].train), `${name}/fresh`);
}
