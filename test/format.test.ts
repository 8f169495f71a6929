import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandLine } from '../src/format.js';
import { CLI, scratchFolder } from './support/cli.js';
import { warmCli } from './support/warm-cli.js';

const command = warmCli();

const AWKWARD = [
  '$HOME',
  '`id`',
  'a b',
  "it's",
  '"a"',
  'a!b',
  `'!"$x`,
  '',
  '*',
  '~',
  '#a',
  'a\\',
  'a\nb',
  '温度',
];

// An interactive bash also expands "!".
test.each([['sh'], ['bash', '--norc', '-i']])('%s hands on every word as it was', (shell, ...flags) => {
  const unit = fc.constantFrom(...' \'"`$!\\*?~#&;|<>(){}[],=:%^-aC1é');
  const words = [...AWKWARD, ...fc.sample(fc.string({ unit, maxLength: 6 }), { seed: 1, numRuns: 300 })];
  const input = words.map((word) => `${commandLine(['printf', '%s\\0', word])}\n`).join('');
  const env = { PATH: process.env.PATH, HISTFILE: '', LC_ALL: 'C.UTF-8' };
  const printed = execFileSync(shell, flags, { input, env, encoding: 'utf8', stdio: 'pipe' });
  expect(printed.split('\0').slice(0, -1)).toEqual(words);
});

test('a plain command has no quotes or escapes', () => {
  const flags = { set: ['size=5', 'a.b=1,2'], out: 'results/x-1', json: true, open: false, seed: undefined };
  expect(commandLine(['countdown-gp', 'evolve', 3, 75], flags)).toBe(
    'countdown-gp evolve 3 75 --set size=5 --set a.b=1,2 --out results/x-1 --json',
  );
});

const inShell = (line, cwd) =>
  execFileSync('sh', ['-c', line.replace('countdown-gp', commandLine([process.execPath, CLI]))], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
  });

test.each(['$HOME `id` "it\'s"!', '-x y'])(
  'the printed flags repeat a fit with the seed %s',
  async (seed) => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, 't.csv'), 'x,y\n1,2\n2,4\n3,6\n4,8\n5,10\n6,12\n');
    const fit = 'fit t.csv --exact none --workers 1';
    const { stdout } = await command([...fit.split(' '), `--seed=${seed}`, '--evaluations', '200'], { cwd });
    const [, flags] = stdout.match(/ and add (.*)/);
    expect(JSON.parse(inShell(`countdown-gp ${fit} --json ${flags}`, cwd)).seed).toBe(seed);
  },
);

test('the command that init prints finds its file', async () => {
  const cwd = scratchFolder();
  const [line] = (await command(['init', "$a `b` it's.json"], { cwd })).stdout.match(/countdown-gp run.*/);
  expect(() => inShell(`${line} --dry-run`, cwd)).not.toThrow();
});
