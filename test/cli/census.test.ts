import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CLI, scratchFolder } from '../support/cli.js';
import { warmCli } from '../support/warm-cli.js';

const command = warmCli();

const census = (flags) => command(`census --json ${flags}`).then(({ json }) => json());
const linesOf = (folder, name) => readFileSync(join(folder, name), 'utf8').trimEnd().split('\n');

it('takes the Countdown census, and writes its tables and chart', async () => {
  const folder = join(scratchFolder(), 'my census');
  const result = (await command(['census', '--json', '--out', folder])).json();
  expect(result).toMatchObject({ sets: 13_243, puzzles: 11_905_457, solvable: 10_858_746 });
  expect(result.byLargeTiles.map((row) => row.solvable)).toEqual([
    1_963_726, 4_966_076, 3_192_103, 693_131, 43_710,
  ]);
  expect(result.completeSets).toHaveLength(1226);
  expect(result.hardestTargets[0]).toEqual({ target: 947, solvable: 9017 });
  expect(result.solvable + (await census('--targets 100')).solvable).toBe(10_871_986);

  expect(linesOf(folder, 'by-target.csv')).toContain('947,9017');
  expect(linesOf(folder, 'by-large-tiles.csv').at(-1)).toBe('4,55,49445,43710');
  expect(linesOf(folder, 'by-set.csv').slice(0, 2)).toEqual(['numbers,solvable', '1 1 2 2 3 3,0']);
  expect(linesOf(folder, 'by-set.csv').filter((line) => line.endsWith(',899'))).toHaveLength(1226);
  expect(readFileSync(join(folder, 'by-target.png')).toString('latin1', 1, 4)).toBe('PNG');
});

it('writes its tables even if nobody reads its output', async () => {
  const folder = scratchFolder();
  const child = spawn(process.execPath, [CLI, 'census', '--rules', '24', '--workers', '1', '--out', folder]);
  child.stdout.destroy();
  await once(child, 'exit');
  expect(linesOf(folder, 'by-target.csv')).toEqual(['target,solvable', '24,1362']);
});

it('takes the census of 24', async () => {
  expect((await command('census --rules 24 --workers 1')).stdout).toContain('Solvable: 1,362 of 1,820');
  expect((await census('--rules 24 --values positive --workers 1')).solvable).toBe(1346);
});

it.each([
  ['--size 4', 30_441, 549, 2300],
  ['--max-parentheses 2', 36_545, 552, 2418],
  ['--max-parentheses 0', 8748, 439, 966],
  ['--each-operator-once', 9256, 466, 776],
  ['--keep-order --max-parentheses 0', 576, 295, 420],
  ['--keep-order --max-parentheses 0 --size 5', 4022, 1243, 2573],
  ['--keep-order --max-parentheses 0 --size 6', 38_609, 4379, 17_037],
])('counts the equations and levels of 4=10 with %s', async (flags, equations, solvable, levels) => {
  expect(await census(`--rules 4=10 --count-equations --workers 1 ${flags}`)).toMatchObject({
    equations,
    solvable,
    levels,
  });
});

it('gives the same on any number of threads', async () => {
  expect(await census('--size 4 --workers 2')).toEqual(await census('--size 4 --workers 1'));
});

it.each([
  ['--size 9', /too large: [\d,]+ sets against 899 targets/],
  ['--rules 24 --size 40', /too large/],
  ['--count-equations --values rational', /too large: 13,243 sets/],
  ['--targets 1..99999999999', /limit is 100,000 targets/],
  ['--size 25', /too few tiles/],
  ['--rules 24 --size 6 --each-operator-once', /contradict/],
  ['--targets 9..1', /backwards/],
  ['--workers 0', /--workers/],
])('refuses %s', async (flags, message) => {
  expect(await command(`census ${flags}`)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

it('refuses a file as --out before any work', async () => {
  const file = join(scratchFolder(), 'notes');
  writeFileSync(file, 'mine');
  expect(await command(['census', '--out', file])).toMatchObject({ status: 2, stdout: '' });
  expect(readFileSync(file, 'utf8')).toBe('mine');
});
