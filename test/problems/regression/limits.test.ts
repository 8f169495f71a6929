import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { fit } from '../../../src/library/fit.js';
import { loadExperiment } from '../../../src/node/config/load.js';
import { scratchFolder } from '../../support/cli.js';
import { writeIn } from '../../support/experiment.js';
import { warmCli } from '../../support/warm-cli.js';

const cli = warmCli();
const QUICK = { evaluations: 200, workers: 1, exact: 3, test: 0 };
const X = Array.from({ length: 12 }, (_, row) => row + 1);
const times = (unit: number, values = X) => values.map((value) => value * unit);

describe('extreme scales', () => {
  it.each([
    ['tiny', /The column "y" is too small to fit: its largest cell is \S+e-168/],
    ['huge-cell', /The cell 1e\+300 in the column "y" is too large/],
  ])('are refused by fit and by an experiment, with the cell: %s', async (name, message) => {
    const file = resolve(`test/fixtures/regression/${name}.csv`);
    expect(await cli(['fit', file])).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
    const config = writeIn(scratchFolder(), 'c.json', { problem: { type: 'regression', data: { file } } });
    await expect(loadExperiment(config)).rejects.toThrow(message);
  });

  it.each([
    [times(1e-170), {}, '"x" is too small'],
    [X.with(3, -1e200), {}, '-1e+200 in the column "x" is too large'],
    [X, { test: { inputs: { x: [1, 2] }, target: [1, 1e300] } }, '1e+300 in the column'],
  ])('are refused in an input and in a test row too (%#)', async (x, options, message) => {
    await expect(fit({ x }, X, { ...QUICK, ...options })).rejects.toThrow(message);
  });

  it.each([
    [1, 1e-141],
    [1, 1e137],
    [1e-140, 1e-100],
    [1e138, 1e100],
  ])('give the law just inside the limits: x in %d, y in %d', async (xUnit, yUnit) => {
    const y = times(
      yUnit,
      X.map((x) => x * x + 1),
    );
    const { best, front, linear } = await fit({ x: times(xUnit) }, y, QUICK);
    expect(best.error / yUnit).toBeLessThan(1e-8);
    // A constant misses x² + 1 by 46.1, and a line by 10.5.
    expect(front[0].error / yUnit).toBeCloseTo(46.1, 1);
    expect(linear.error / yUnit).toBeCloseTo(10.5, 1);
  });
});

describe.skipIf(process.platform !== 'linux')('under a limit on virtual memory', () => {
  function limited(args: string, NODE_OPTIONS = '') {
    const cwd = scratchFolder();
    const shared = { repeats: 1, budget: { evaluations: 20 }, algorithms: [{ population: 10 }] };
    writeIn(cwd, 'laws.json', {
      ...shared,
      problem: { type: 'regression', data: 'keijzer-1', exact: false },
    });
    writeIn(cwd, 'hash.json', { ...shared, problem: { type: 'hash' } });
    writeIn(cwd, 'rows.csv', `x,y\n${X.map((x) => `${x},${x * x}\n`).join('')}`);
    const command = [
      '-c',
      'ulimit -v 6000000 && exec "$@"',
      'sh',
      process.execPath,
      resolve('dist/cli.cjs'),
      ...args.split(' '),
    ];
    return spawnSync('sh', command, { cwd, encoding: 'utf8', env: { ...process.env, NODE_OPTIONS } });
  }

  const FIT = 'fit rows.csv --evaluations 20 --exact 2 --workers 1';

  it.each([FIT, 'evolve --config laws.json', 'run hash.json --workers 1 --no-report'])(
    '%s names the way out',
    (args) => {
      expect(limited(args).stderr).toContain('NODE_OPTIONS=--disable-wasm-trap-handler');
    },
  );

  it('which works', () => {
    expect(limited(FIT, '--disable-wasm-trap-handler').status).toBe(0);
  });
});
