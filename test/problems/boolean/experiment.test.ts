import { join } from 'node:path';
import { expect, it } from 'vitest';
import { runExperiment } from '../../../src/node/runners/run-experiment.js';
import { cluster } from '../../node/queue/cluster.js';
import { scratchFolder } from '../../support/cli.js';
import { storedRuns, writeIn } from '../../support/experiment.js';
import { systemProgram } from '../../support/system-program.js';
import { warmCli } from '../../support/warm-cli.js';

const command = warmCli();

// The 64 characters of the multiplexer's table could pass for the digest of a table of data.
const CONFIG = {
  repeats: 1,
  budget: { evaluations: 100 },
  problem: { type: 'boolean', exact: { maxOperations: 2 }, functions: ['multiplexer-6', { table: '0110' }] },
  algorithms: [{ search: 'nsga2', population: 20 }],
};

async function runsIn(cwd: string) {
  await runExperiment(writeIn(cwd, 'gates.json', CONFIG), {
    out: join(cwd, 'local'),
    workers: 1,
    report: false,
  });
  return storedRuns(join(cwd, 'local'));
}

it('a stored run replays as identical', async () => {
  const cwd = scratchFolder();
  expect(await runsIn(cwd)).toHaveLength(2);
  expect((await command('replay local nsga2/multiplexer-6/0 --json', { cwd })).json().identical).toBe(true);
});

it.skipIf(!systemProgram(['redis-server'], 'the test of Boolean functions on the queue'))(
  'the queue gives the same runs and fronts',
  async (context) => {
    const { run, worker, path } = await cluster(context);
    const local = await runsIn(path());
    worker({}, '--workers 1');
    await run('gates').succeeds();
    expect(storedRuns(path('gates'))).toEqual(local);
  },
);
