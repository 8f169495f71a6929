import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { CLI, cli } from '../support/cli.js';
import { warmCli } from '../support/warm-cli.js';

const command = warmCli();

test('every command has an example in its help, on one line', async () => {
  const commands = [...(await command('--help')).stdout.matchAll(/^ {2}countdown-gp (\w+)/gm)].map(
    ([, name]) => name,
  );
  expect(commands).toHaveLength(19);
  for (const name of commands) {
    const examples = (await command(`${name} --help`)).stdout.split('Examples:\n')[1].trim().split('\n');
    for (const example of examples) expect(example).toContain(`countdown-gp ${name}`);
  }
});

test('--help groups the commands by job, and starts with experiments', async () => {
  const [first, ...others] = (await command('--help')).stdout.split('\n\n').slice(2);
  expect(first).toMatch(/^Run a seeded experiment:\n {2}countdown-gp init .*\n {2}countdown-gp run /);
  expect(others.find((group) => group.includes('countdown-gp solve'))).toMatch(/^Solve and make puzzles:/);
  expect((await command('run --help')).stdout).toMatch(
    /^countdown-gp run <config>\n\nRun an experiment.*\n\nPositionals/,
  );
});

test('-h and "help" are --help', async () => {
  const { stdout } = await command('bias --help');
  expect((await command('bias -h')).stdout).toBe(stdout);
  expect((await command('help bias')).stdout).toBe(stdout);
});

test('--version', () => {
  expect(cli('--version')).toMatchObject({ status: 0, stdout: `${manifest.version}\n` });
});

test.each([
  ['sovle 1 2', 'There is no command "sovle". Did you mean "solve"?'],
  ['xyz', 'There is no command "xyz". --help lists them.'],
  ['solve 1 2 --tagret 3', 'There is no flag "--tagret". Did you mean "--target"?'],
  ['export results --formt iohanalyzer', 'There is no flag "--formt". Did you mean "--format"?'],
  ['run a.json --no-reprot', 'There is no flag "--no-reprot". Did you mean "--no-report"?'],
  ['run a.json --no-out', '--out takes a value, so there is no --no-out.'],
  ['run a.json --overwrite=yes', '--overwrite takes no value, so leave out "=yes".'],
  ['census --rules 24 --out --json', '--out needs a value.'],
  ['deal --target-last', '--target-last needs --exclude.'],
  ['solve --space', '--space needs the numbers or --config.'],
  ['bias not --bits 8', '--bits must be one of 16, 32, not "8".'],
  ['--json', 'Name a command. --help shows the usage, with examples.'],
])('%s is refused', async (args, message) => {
  expect(await command(args)).toMatchObject({ status: 2, stdout: '', stderr: `${message}\n` });
});

test('output has no colour under NO_COLOR, and is the same in any locale', () => {
  const args = 'bias xorr:16,mul:7feb352d,xorr:15 --bits 32 --samples 4096';
  const { stdout } = cli(args, { env: { NO_COLOR: '1', LC_ALL: 'de_DE.UTF-8' } });
  expect(stdout).toBe(cli(args, { env: { LC_ALL: 'C' } }).stdout);
  expect(stdout).toContain('4,096');
  expect(stdout).not.toContain('\x1b');
});

test('a closed pipe ends a command quietly', () => {
  const script = 'set -o pipefail; "$0" "$1" deal --count 20000 | head -n 1';
  const ended = spawnSync('bash', ['-c', script, process.execPath, CLI], { encoding: 'utf8' });
  expect(ended).toMatchObject({ status: 0, stdout: expect.stringMatching(/^.+\n$/), stderr: '' });
});
