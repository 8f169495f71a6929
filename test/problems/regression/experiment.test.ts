import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadExperiment } from '../../../src/node/config/load.js';
import { runExperiment } from '../../../src/node/runners/run-experiment.js';
import { cluster } from '../../node/queue/cluster.js';
import { scratchFolder } from '../../support/cli.js';
import { runsText, storedRuns, writeIn } from '../../support/experiment.js';
import { systemProgram } from '../../support/system-program.js';
import { warmCli } from '../../support/warm-cli.js';
import { dataOf } from './formulas.js';

const cli = warmCli();

function csvOf(rows: number, seed: string) {
  const { inputs, target } = dataOf(rows, (x, y, random) => x / y + random.fraction(), { seed });
  return `load (kN),y,strain\n${Array.from(target, (f, row) => `${inputs[0][row]},${inputs[1][row]},${f}\n`).join('')}`;
}

const CONFIG = {
  repeats: 2,
  budget: { evaluations: 40 },
  problem: { type: 'regression', exact: false, maxSize: 15, data: ['nguyen-1', { file: 'rows.csv' }] },
  algorithms: [{ population: 10 }],
};
const QUIET = '--workers 1 --no-report';
const runHere = (config: string, out: string) => runExperiment(config, { out, workers: 1, report: false });

function workplace(folder = scratchFolder()) {
  writeIn(folder, 'rows.csv', csvOf(2000, 'first'));
  writeIn(folder, 'fit.json', CONFIG);
  return { folder, run: (args: string) => cli(args, { cwd: folder }) };
}

describe('a file of data in an experiment', () => {
  it('is stored once, goes with shards, replays without the file, and is noticed when it changes', async () => {
    const { folder, run } = workplace();
    for (const shard of [1, 2]) await run(`run fit.json --out s${shard} --shard ${shard}/2 ${QUIET}`);
    expect((await run('merge s1 s2 --out all --no-report')).status).toBe(0);
    const all = join(folder, 'all');
    const runs = storedRuns(all);
    expect(runs).toHaveLength(4);
    expect(runsText(all).length).toBeLessThan(30_000);

    writeIn(folder, 'rows.csv', csvOf(2000, 'second'));
    expect((await run(`replay all ${runs[3].id} --json`)).json().identical).toBe(true);
    await runHere(join(all, 'experiment.json'), join(folder, 'again'));
    expect(storedRuns(join(folder, 'again'))).toEqual(runs);
    expect((await run(`run fit.json --out again ${QUIET}`)).stderr).toContain('leaves out 2 stored runs');

    const [table] = readdirSync(join(all, 'data'));
    writeFileSync(join(all, 'data', table), 'damaged');
    expect(await run(`replay all ${runs[3].id}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('has changed'),
    });
  });

  it.skipIf(!systemProgram(['redis-server'], 'the test of data on the queue'))(
    'reaches a worker that does not have the file',
    async (context) => {
      const { run, worker, path, queue, expectNoKeys } = await cluster(context);
      workplace(path());
      await runHere(path('fit.json'), path('local'));
      const coordinator = run('fit');
      const jobs = await (await queue()).getWaiting();
      expect(JSON.stringify(jobs.map(({ data }) => data)).length).toBeLessThan(10_000);
      rmSync(path('rows.csv'));
      worker({}, '--workers 1');
      await coordinator.succeeds();
      expect(storedRuns(path('fit'))).toEqual(storedRuns(path('local')));
      await expectNoKeys();
    },
  );
});

it("the manual's example runs", async () => {
  const page = readFileSync('docs/regression.md', 'utf8');
  const [config, commands] = [...page.matchAll(/^```\w+\n(.*?)^```/gms)].map(([, block]) => block);
  const cwd = scratchFolder();
  writeIn(cwd, 'laws.yaml', `${config.replace('5000', '50')}  exact: false\n`);
  const [run, evolve] = commands.split('\n').map((command) => command.replace('countdown-gp ', ''));
  expect((await cli(`${run} ${QUIET} --set repeats=1 --json`, { cwd })).json().algorithms).toHaveLength(3);
  expect((await cli(evolve, { cwd })).stdout).toContain('Stopped after 50 evaluations');
});

describe('a config', () => {
  const load = (problem: object) => {
    const { folder } = workplace();
    writeIn(folder, 'held.csv', csvOf(7, 'held'));
    writeIn(folder, 'cut.table', 'no table');
    return loadExperiment(writeIn(folder, 'c.json', { problem: { type: 'regression', ...problem } }));
  };

  it('holds back a quarter of the rows, a share, none, or a file', async () => {
    const data = [undefined, 0.5, 0, 'held.csv'].map((test) => ({ file: 'rows.csv', test }));
    const { instances, tables } = await load({ data: [...data, data[0], { benchmark: 'pagie-1', seed: 2 }] });
    expect(instances.map((instance) => instance.rows)).toEqual([1500, 1000, 2000, 2000, 676]);
    expect(tables.size).toBe(4);
  });

  it.each([
    [{ data: 'nguyen7' }, 'The nearest is "nguyen-7"'],
    [{ data: 'rows.csv' }, 'write { "file": "rows.csv" }'],
    [{ data: { file: 'cut.table' } }, 'not a whole table'],
    [{ data: { file: 'rows.csv', test: 0.9999 } }, 'rows.csv: There are too few rows'],
    [{ data: 'nguyen-1', operators: ['tan'] }, 'problem.operators[0]'],
  ])('is refused with the cause: %j', async (problem, message) => {
    await expect(load(problem)).rejects.toThrow(message);
  });
});
