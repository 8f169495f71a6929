import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { runExperiment } from '../../../src/node/runners/run-experiment.js';
import { CLI, scratchFolder } from '../../support/cli.js';
import { runsText, storedRuns, writeIn } from '../../support/experiment.js';
import { warmCli } from '../../support/warm-cli.js';

const command = warmCli();

// While a file named "fault" lies beside it, this problem misbehaves on its last instance as that file says.
const PROBLEM = `
import { existsSync, readFileSync, rmSync } from 'node:fs';
const file = new URL('fault', import.meta.url);
function misbehave() {
  const fault = readFileSync(file, 'utf8');
  if (fault === 'exit once') rmSync(file);
  if (fault.startsWith('exit')) process.exit(7);
  if (fault === 'throw') throw new Error('no luck');
  while (existsSync(file)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
}
export default {
  variables: ['x'],
  primitives: { add: (a, b) => a + b, times: (a, b) => a * b },
  instances: [{ name: 'a', y: 1001 }, { name: 'b', y: 2002 }, { name: 'c', y: 4004 }],
  score(program, { name, y }) {
    if (name === 'c' && existsSync(file)) misbehave();
    return Math.abs(program(3) - y);
  },
};`;

const CONFIG = {
  repeats: 4,
  budget: { evaluations: 60 },
  problem: { module: './problem.mjs' },
  algorithms: [{ population: 20 }, { representation: 'rpn', population: 20 }],
};
const RUN = ['run', 'config.json', '--out', 'out', '--no-report', '--workers', '1'];

function setUp(fault?: string, cwd = scratchFolder()) {
  writeIn(cwd, 'problem.mjs', PROBLEM);
  if (fault) writeIn(cwd, 'fault', fault);
  const config = writeIn(cwd, 'config.json', CONFIG);
  const out = join(cwd, 'out');
  return {
    cwd,
    out,
    run: (options = {}) => runExperiment(config, { out, workers: 1, report: false, ...options }),
    mend: () => rmSync(join(cwd, 'fault')),
  };
}

/** A process that has stored some runs and is stuck in the middle of another. */
async function stuckProcess() {
  const experiment = setUp('hang');
  const child = spawn(process.execPath, [CLI, ...RUN], { cwd: experiment.cwd, stdio: 'ignore' });
  onTestFinished(() => void child.kill('SIGKILL'));
  const ended = once(child, 'exit');
  await vi.waitFor(() => expect(runsText(experiment.out)).toContain('\n'), { timeout: 60_000 });
  return { ...experiment, child, ended };
}

const reference = setUp(undefined, mkdtempSync(join(tmpdir(), 'countdown-gp-')));
beforeAll(() => reference.run());
afterAll(() => rmSync(reference.cwd, { recursive: true }));

async function expectToGoOn({ out, run }: typeof reference) {
  const kept = runsText(out).replace(/[^\n]*$/, '');
  const { ran } = await run();
  expect(ran).toBeGreaterThan(0);
  expect(ran).toBeLessThan(24);
  expect(runsText(out).startsWith(kept)).toBe(true);
  expect(storedRuns(out)).toEqual(storedRuns(reference.out));
}

describe('an experiment goes on, and ends with the runs of an unbroken one', () => {
  it.each(['SIGINT', 'SIGTERM'] as const)(
    'after %s, which gives 130 and frees the folder',
    async (signal) => {
      const stuck = await stuckProcess();
      stuck.child.kill(signal);
      expect(await stuck.ended).toEqual([130, null]);
      expect(existsSync(join(stuck.out, '.lock'))).toBe(false);
      stuck.mend();
      await expectToGoOn(stuck);
    },
  );

  it('after kill -9, whose lock turns nobody away', async () => {
    const stuck = await stuckProcess();
    stuck.child.kill('SIGKILL');
    await stuck.ended;
    expect(existsSync(join(stuck.out, '.lock'))).toBe(true);
    // The lock's own tests wait for one to grow stale.
    utimesSync(join(stuck.out, '.lock'), 0, 0);
    stuck.mend();
    await expectToGoOn(stuck);
  });

  it('after its AbortSignal, with whose reason it rejects', async () => {
    const experiment = setUp('hang');
    const controller = new AbortController();
    const reason = new Error('enough');
    const onProgress = ({ stage, done }: { stage: string; done: number }) => {
      if (stage === 'runs' && done > 0) controller.abort(reason);
    };
    await expect(experiment.run({ signal: controller.signal, onProgress })).rejects.toBe(reason);
    experiment.mend();
    await expectToGoOn(experiment);
  });

  it.skipIf(process.platform === 'win32')('after a write that fails halfway, as on a full disk', async () => {
    const experiment = setUp();
    const limited = ['-c', 'ulimit -f 8 && exec "$@"', 'sh', process.execPath, CLI, ...RUN];
    const { status, stderr } = spawnSync('sh', limited, { cwd: experiment.cwd, encoding: 'utf8' });
    expect(stderr).toMatch(/Cannot write out.runs\.jsonl: .*the same command goes on/);
    expect(status).toBe(1);
    await expectToGoOn(experiment);
  });

  it('by itself after a worker crashes', async () => {
    const { cwd, out, run } = setUp('exit once');
    expect(await run()).toMatchObject({ ran: 24, failed: 0 });
    expect(existsSync(join(cwd, 'fault'))).toBe(false);
    expect(storedRuns(out)).toEqual(storedRuns(reference.out));
  });

  it('after runs that always kill their worker, while the others finish', async () => {
    const experiment = setUp('exit');
    const { ran, failures } = await experiment.run({ set: ['repeats=1'] });
    expect(ran).toBe(4);
    expect(failures.map(({ id }) => id).sort()).toEqual(['rpn/c/0', 'tree/c/0']);
    experiment.mend();
    await expectToGoOn(experiment);
  });

  it('after runs that throw, which are named and give status 1', async () => {
    const experiment = setUp('throw');
    const { status, stderr, json } = await command([...RUN, '--json'], { cwd: experiment.cwd });
    expect(status).toBe(1);
    expect(stderr).toMatch(/Run rpn\/c\/3 failed: .*no luck/);
    expect(stderr).toContain('8 runs failed');
    expect(json().algorithms).toMatchObject([{ runs: 8 }, { runs: 8 }]);
    experiment.mend();
    await expectToGoOn(experiment);
  });
});

describe('a folder in use', () => {
  it('refuses a second process, with --overwrite too, and the first one finishes', async () => {
    const stuck = await stuckProcess();
    const second = await command([...RUN, '--overwrite'], { cwd: stuck.cwd });
    expect(second.status).toBe(2);
    expect(second.stderr).toContain(`in use by another process ${stuck.child.pid}`);
    stuck.mend();
    expect(await stuck.ended).toEqual([0, null]);
    expect(storedRuns(stuck.out)).toEqual(storedRuns(reference.out));
  });
});

it('notices a changed module, and not a moved one', async () => {
  const moved = setUp();
  expect(await moved.run({ out: reference.out })).toMatchObject({ ran: 0 });
  writeIn(moved.cwd, 'problem.mjs', PROBLEM.replace('1001', '1002'));
  await expect(moved.run({ out: reference.out })).rejects.toThrow('the module problem.mjs has changed');
  const replay = await command(['replay', reference.out, 'tree/a/0']);
  expect(replay.status).toBe(2);
  expect(replay.stderr).toContain('problem.mjs has changed');
});
