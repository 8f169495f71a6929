// Real data: five seeds of five seconds of CPU, spent as `fit` spends them, on each NAME-train.csv and NAME-test.csv in the folder that
// REGRESSION_DATA names. SECONDS_EACH and SEEDS change those two.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { makeRun, runKindsOf } from '../src/experiment/fit-runs.js';
import { RunSeries } from '../src/experiment/fit-series.js';
import type { Observer } from '../src/experiment/live-run.js';
import { inputFile } from '../src/node/user-files.js';
import { readData, readTestData } from '../src/problems/regression/data/read-data.js';
import { DEFAULT_OPERATORS } from '../src/problems/regression/formula/operators.js';
import { recommend } from '../src/problems/regression/recommend.js';
import { DEFAULT_MAX_SIZE, lossesFor, type Setup } from '../src/problems/regression/setup.js';
import { figure, printRow } from './measure.js';
import { cpuSeconds, median } from './regression/search.js';

const { REGRESSION_DATA: folder, SECONDS_EACH = '5', SEEDS = '5' } = process.env;
const SUFFIX = '-train.csv';
const SHORT = 25;

const names = (folder ? readdirSync(folder) : []).filter((file) => file.endsWith(SUFFIX));
if (names.length === 0)
  console.log(`Set REGRESSION_DATA to a folder that holds NAME${SUFFIX} and NAME-test.csv.`);
else
  printRow(
    'test R², the median of the seeds',
    'recommended',
    'lowest seed',
    'nodes',
    `within ${SHORT} nodes`,
    'evaluations',
  );

for (const file of names) {
  const name = file.slice(0, -SUFFIX.length);
  const { data: train } = await readData(inputFile(join(folder as string, file)));
  const { data: test } = await readTestData(inputFile(join(folder as string, `${name}-test.csv`)), train);
  const setup: Setup = {
    train,
    test,
    operators: DEFAULT_OPERATORS,
    constants: 'fit',
    maxSize: DEFAULT_MAX_SIZE,
  };
  const runs = Array.from({ length: Number(SEEDS) }, (_, seed) => {
    const losses = lossesFor(setup, 'auto');
    const series = new RunSeries(setup, runKindsOf(setup, losses), String(seed + 1), Infinity);
    const end = cpuSeconds() + Number(SECONDS_EACH);
    const stopInTime: Observer = (live) => {
      if (cpuSeconds() > end) live.stop();
    };
    for (let order = series.next(); order; order = series.next())
      series.record(order, makeRun(setup, order, stopInTime));
    const { best, front } = recommend(series.fronts.flat(), { setup, searched: setup, losses });
    const [{ testR2, size }, { evaluations }] = [best, series];
    const short = front.findLast((answer) => answer.size <= SHORT)?.testR2;
    return { r2: testR2 ?? -Infinity, size, short: short ?? -Infinity, evaluations };
  });
  const r2s = runs.map(({ r2 }) => r2);
  printRow(
    name,
    median(r2s).toFixed(4),
    Math.min(...r2s).toFixed(4),
    figure(median(runs.map(({ size }) => size))),
    median(runs.map(({ short }) => short)).toFixed(4),
    figure(median(runs.map(({ evaluations }) => evaluations))),
  );
}
