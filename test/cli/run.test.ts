import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { loadExperiment } from '../../src/node/config/load.js';
import { cli, scratchFolder } from '../support/cli.js';
import { runsText, SMALL, storedRuns, writeIn } from '../support/experiment.js';
import { warmCli } from '../support/warm-cli.js';

const command = warmCli();

const cwd = mkdtempSync(join(tmpdir(), 'countdown gp é-'));
const results = join(cwd, 'results', 'small');
let first: ReturnType<typeof cli>;
beforeAll(() => {
  writeIn(cwd, 'config.json', SMALL);
  first = cli('run config.json --workers 1', { cwd });
});
afterAll(() => rmSync(cwd, { recursive: true }));

describe('run', () => {
  it('prints the table, and where the plot and the page are', () => {
    expect(first).toMatchObject({ status: 0, stderr: '' });
    expect(first.stdout).toMatch(/tree.*\n.*rpn.*\n.*exact solver/);
    const paths = [...first.stdout.matchAll(/^(?:Plot|Page): +(.*)$/gm)].map(([, path]) => join(cwd, path));
    expect(paths.filter(existsSync)).toHaveLength(2);
  });

  it('runs nothing the second time, and prints the stored summary', async () => {
    const before = runsText(results);
    const again = await command('run config.json --json --no-report', { cwd });
    expect(again.status).toBe(0);
    expect(again.json()).toEqual(JSON.parse(readFileSync(join(results, 'summary.json'), 'utf8')));
    expect(runsText(results)).toBe(before);
  });

  it('shows the size of the plan with --dry-run, and runs nothing', async () => {
    const { stdout } = await command('run --set repeats=5 config.json --dry-run', { cwd });
    expect(stdout).toContain('2 algorithms × 2 instances × 5 repeats = 20 runs');
    expect(stdout).toContain('12 stored, 8 to run');
    expect(storedRuns(results)).toHaveLength(12);
  });

  it("keeps a name from steering the folder, and a module's logging out of --json", () => {
    const folder = scratchFolder();
    writeIn(
      folder,
      'copy.mjs',
      "console.log('hello'); export default () => (parent, child) => child.append(parent, 0, parent.length);",
    );
    writeIn(folder, 'a.json', {
      ...SMALL,
      name: '../up',
      algorithms: [{ mutation: { module: 'copy.mjs' } }],
    });
    const { json, stderr } = cli('run a.json --json --no-report --workers 1', { cwd: folder });
    expect(json().algorithms[0].runs).toBe(6);
    expect(stderr).toBe('hello\nhello\n');
    expect(readdirSync(join(folder, 'results'))).toEqual(['__up']);
  });

  it('warns at once of a summary too large for the heap', () => {
    const env = { NODE_OPTIONS: '--max-old-space-size=500' };
    const { status, stderr } = cli('run config.json --set repeats=1000000 --dry-run', { cwd, env });
    expect(status).toBe(0);
    expect(stderr).toMatch(/^The summary of 4,000,000 runs needs about 1,\d+ MB.*--max-old-space-size=1\d+/);
  });

  it.each([
    ['--shard 3/2', '--shard must be I/N'],
    ['--set seed=2', '--overwrite'],
    ['--out config.json', 'Cannot make the folder config.json'],
  ])('refuses %s', async (flags, message) => {
    const { status, stdout, stderr } = await command(`run config.json ${flags}`, { cwd });
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain(message);
  });
});

it('merges a shard, and says what is missing', async () => {
  await command('run config.json --shard 2/2 --no-report --workers 1', { cwd });
  const { status, stderr, json } = await command(
    'merge results/small-shard-2-of-2 --out joined --json --no-report',
    {
      cwd,
    },
  );
  expect(status).toBe(0);
  expect(stderr).toContain('6 of 12 runs, from shard 1/2');
  expect(json().algorithms).toMatchObject([{ runs: 3 }, { runs: 3 }]);
});

describe('replay', () => {
  const id = 'tree/2-5-7-9_311/1';

  it('shows a stored run by generations, and finds it identical', async () => {
    const { status, stdout } = await command(['replay', results, id]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^generation[\s\S]*Identical to the stored run\.\n$/);
  });

  it('gives status 1, and the true run, where the stored one was altered', async () => {
    const folder = scratchFolder();
    for (const name of ['experiment.json', 'instances.jsonl']) {
      writeIn(folder, name, readFileSync(join(results, name), 'utf8'));
    }
    writeIn(folder, 'runs.jsonl', runsText(results).replaceAll('"evaluations":', '"evaluations":1'));
    const { status, json } = await command(['replay', folder, id, '--json']);
    expect(status).toBe(1);
    expect(json()).toMatchObject({ identical: false, run: storedRuns(results).find((run) => run.id === id) });
  });

  it('refuses an unknown id', async () => {
    expect(await command(['replay', results, '7'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no run "7"'),
    });
  });
});

describe('init', () => {
  it('writes one valid experiment as YAML or JSON, and replaces no file', async () => {
    const folder = scratchFolder();
    const [yaml, json] = ['experiment.yaml', 'more/experiment.json'].map((name) => join(folder, name));
    await command('init', { cwd: folder });
    await command(['init', json]);
    expect(await loadExperiment(yaml)).toEqual(await loadExperiment(json));
    expect(existsSync(new URL(parse(readFileSync(json, 'utf8')).$schema))).toBe(true);
    writeIn(folder, 'experiment.yaml', 'mine');
    expect((await command('init', { cwd: folder })).status).toBe(2);
    expect(readFileSync(yaml, 'utf8')).toBe('mine');
  });
});
