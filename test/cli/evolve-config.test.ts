import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/cli.js';
import { storedRuns, writeIn } from '../support/experiment.js';
import { warmCli } from '../support/warm-cli.js';

const command = warmCli();

const MODULE = `
  const casesOf = (f) => [1, 2, 3, 5].map((x) => ({ inputs: [x], output: f(x) }));
  console.log('loaded');
  export default {
    variables: ['x'],
    primitives: { '+': (a, b) => a + b, '*': (a, b) => a * b },
    instances: [{ name: 'near', cases: casesOf((x) => x * x + x) }, { name: 'far', cases: casesOf((x) => x ** 5) }],
    test: (program) => Math.abs(program(10) - 110),
  };`;

function project() {
  const cwd = scratchFolder();
  writeIn(cwd, 'mine.mjs', MODULE);
  const problem = { module: './mine.mjs', exact: { maxOperations: 2 } };
  writeIn(cwd, 'mine.json', { repeats: 1, budget: { evaluations: 300 }, problem });
  return { cwd, evolve: (flags = '') => command(`evolve --config mine.json ${flags}`.trim(), { cwd }) };
}

test("ends with the best program beside the solver's, and says how far the proof goes", async () => {
  const { evolve } = project();
  expect((await evolve()).stdout).toMatch(
    /BEST FOUND +PROVEN OPTIMUM\nerror 0, test error 0, 2 operations +error 0/,
  );
  expect((await evolve('--instance far')).stdout).toMatch(
    /BEST FOUND\s[\s\S]*EXACT SOLVER, proven up to 2 operations\n/,
  );
});

test('makes the run that run stores as repeat 0', async () => {
  const { cwd, evolve } = project();
  await command('run mine.json --out out --no-report --workers 1', { cwd });
  const { timing: _, ...watched } = (await evolve('--algorithm rpn --instance far --json')).json();
  expect(watched).toEqual(storedRuns(join(cwd, 'out')).find(({ id }) => id === 'rpn/far/0'));
});

test.each([
  ['--algorithm rnp', 'no algorithm "rnp". Did you mean "rpn"?'],
  ['--rules 24', 'Give --config or --rules, not both'],
])('refuses %s', async (flags, message) => {
  expect(await project().evolve(flags)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('solve gives the proof, the space and the ranking of an instance of a config', async () => {
  const { cwd } = project();
  const solve = (flags) => command(`solve ${flags}`, { cwd });
  const { stdout } = await solve('--config mine.json --instance far --space --best 1 --json');
  expect(JSON.parse(stdout)).toMatchObject({
    optimum: null,
    provenUpTo: 2,
    space: [{ programs: 1 }, { programs: 2 }, { programs: 8, behaviours: 4, exact: 0 }],
    ranking: [{ rpn: 'x x * x *' }],
  });
  expect((await solve('--config mine.json --space')).stdout).toMatch(/2 +8 +4 +2\n\n.* up to 2 operations/);
  expect((await solve('2 3 --target 6 --space')).stdout).toMatch(/1 +5 +3 +2\n/);
  for (const flags of ['--config mine.json --all', '--space', 'mine.json', '2 3 --target 6 --instance far'])
    expect((await solve(flags)).status, flags).toBe(2);
});
