import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, scratchFolder } from '../support/cli.js';

const ROUND = 'evolve 3 75 2 4 1 1 --target 888';

test('shows generations, then the best program beside the optimum, and plots the run', () => {
  const plot = join(scratchFolder(), 'run.png');
  const { status, stdout } = cli([...`${ROUND} --preset textbook --seed 1 --plot`.split(' '), plot]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/generation +evaluations +best +median +size +illegal/);
  expect(stdout).toMatch(/BEST FOUND +PROVEN OPTIMUM[\s\S]*Steps:[\s\S]*RPN:[\s\S]*Tree:/);
  expect(readFileSync(plot).subarray(1, 4).toString()).toBe('PNG');
});

test('the seed that it picks repeats the run', () => {
  const first = cli(`${ROUND} --representation rpn --json`).json();
  const again = cli(`${ROUND} --representation rpn --json --seed ${first.seed}`).json();
  expect({ ...again, timing: null }).toEqual({ ...first, timing: null });
});

test('a long run prints few rows', () => {
  const { stdout } = cli(`${ROUND} --population 5 --generations 5000 --set stop=budget --seed 1`);
  expect(stdout).toMatch(/^ +5,000 /m);
  expect(stdout.split('\n').length).toBeLessThan(120);
});

test.each(['folder.png', 'file/run.png'])('a plot that cannot go to %s is refused before the run', (plot) => {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, 'folder.png'));
  writeFileSync(join(cwd, 'file'), '');
  expect(cli(`${ROUND} --plot ${plot}`, { cwd })).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(plot),
  });
});

test('says so where the rules allow no expression', () => {
  expect(cli('evolve 2 3 --target 1 --use all --operators / --evaluations 9').stdout).toMatch(
    /allow no expression/,
  );
});

test.each([
  ['--set tournamnt=3', /tournament/],
  ['--set mutationRate=2', /mutationRate/],
  ['--population 1000000', /population/],
  ['--set crossover=splice', /subtree or fitting/],
  ['--plot run.gif', /png/i],
])('refuses %s', (flags, message) => {
  expect(cli(`${ROUND} ${flags}`)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});
