import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, scratchFolder } from '../../support/cli.js';
import { warmCli } from '../../support/warm-cli.js';

const warm = warmCli();

const guide = readFileSync('docs/own-problem.md', 'utf8');
const [regression, config, command, gates] = [...guide.matchAll(/```\w+\n(.*?)```/gs)].map(
  ([, code]) => code,
);

function projectWith(module) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'regression.js'), module);
  writeFileSync(join(cwd, 'regression.json'), config);
  const typed = command.trim().replace('countdown-gp ', '');
  const run = (flags, start = warm) =>
    start(`${typed} --set repeats=2 --set problem.exact=false --json ${flags}`, { cwd });
  const runsIn = (folder) =>
    readFileSync(join(cwd, folder, 'runs.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => ({ ...JSON.parse(line), timing: null }))
      .sort((a, b) => (a.id < b.id ? -1 : 1));
  return { cwd, run, runsIn };
}

test('the guide shows the shipped example, in under 40 lines', () => {
  expect(regression).toBe(readFileSync('experiments/examples/regression.js', 'utf8'));
  expect(config).toBe(readFileSync('experiments/examples/regression.json', 'utf8'));
  expect(regression.split('\n').length).toBeLessThan(40);
});

test('the example finds the quartic, and its report needs no module', async () => {
  const { cwd, run, runsIn } = projectWith(regression);
  expect((await run('--set budget.evaluations=12000 --workers 1 --no-report --out out')).status).toBe(0);
  const found = runsIn('out').filter(({ evaluationsToClosest }) => evaluationsToClosest !== null);
  expect(found.length).toBeGreaterThan(0);
  for (const { best } of found) {
    const formula = new Function('x', 'sin', 'cos', `return ${best.expression}`);
    expect(formula(3, Math.sin, Math.cos)).toBeCloseTo(81 + 27 + 9 + 3);
  }
  expect((await warm(['replay', 'out', found[0].id, '--json'], { cwd })).json().identical).toBe(true);
  rmSync(join(cwd, 'regression.js'));
  expect((await warm('report out', { cwd })).status).toBe(0);
  expect(existsSync(join(cwd, 'out/charts/convergence.png'))).toBe(true);
});

test('threads and resume give the same runs, and a changed module is noticed', async () => {
  const { cwd, run, runsIn } = projectWith(regression);
  const small = '--set budget.evaluations=300 --no-report';
  await run(`${small} --workers 1 --out whole`);
  await run(`${small} --workers 1 --out resumed --set repeats=1`);
  await run(`${small} --workers 2 --out resumed`);
  expect(runsIn('whole')).toHaveLength(6);
  expect(runsIn('resumed')).toEqual(runsIn('whole'));
  appendFileSync(join(cwd, 'regression.js'), 'points.pop();');
  expect(run(`${small} --out whole`, cli)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/module/),
  });
});

test('the second example reaches the optimum of each instance', async () => {
  const { cwd, run, runsIn } = projectWith(gates);
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(process.cwd(), join(cwd, 'node_modules/countdown-gp'), 'junction');
  const { algorithms } = (
    await run('--set budget.evaluations=10000 --workers 1 --no-report --out out')
  ).json();
  expect(algorithms.find(({ name }) => name === 'tree').optimalRate).toBe(1);
  const trees = runsIn('out').filter(({ algorithm }) => algorithm === 'tree');
  expect(trees.map(({ instance, best }) => `${instance.id} ${best.operations}`)).toEqual([
    'and 3',
    'and 3',
    'xor 5',
    'xor 5',
  ]);
});

test('a score that throws fails its runs, by name and with no stack trace', async () => {
  const { run } = projectWith(regression.replace('quartic(x))', 'qartic(x))'));
  const { status, stderr } = await run('--workers 1 --no-report');
  expect(status).toBe(1);
  expect(stderr).toMatch(/tree\/default\/0.*regression.js: score threw: qartic is not defined/);
  expect(stderr).not.toMatch(/\n\s+at /);
});
