import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadExperiment } from '../../src/node/config/load.js';
import { starterConfig } from '../../src/node/config/starter.js';
import { scratchFolder } from '../support/cli.js';
import { storedRuns, writeIn } from '../support/experiment.js';
import { blocks, runCommands } from '../support/manual.js';
import { warmCli } from '../support/warm-cli.js';

const cli = warmCli();

test('the tutorial prints the figures that it shows, and makes its figure and its table', async () => {
  const [page, cwd] = ['docs/tutorial.md', scratchFolder()];
  writeIn(cwd, 'selection.yaml', blocks(page, 'yaml')[0]);
  const outputs = await runCommands(cli, page, cwd, {
    evolve: '--generations 2',
    'run experiment': '--dry-run',
    'run selection': '--workers 1 --no-report',
  });
  const printed = outputs.join('\n');

  const text = readFileSync(page, 'utf8');
  const rows = [...text.matchAll(/^\| (\w+ \| \d.*) \|$/gm)].map(([, row]) => row.split(' | '));
  expect(rows).toHaveLength(3);
  for (const [name, ...figures] of rows) {
    const cells = printed.match(new RegExp(`^${name} +30 .*`, 'm'))[0].split(/ {2,}/);
    expect(cells).toEqual(expect.arrayContaining(figures));
  }
  expect(printed).toContain(text.match(/^> (.*)/m)[1]);
  expect(readFileSync(join(cwd, 'success.pdf'), 'latin1')).toMatch(/^%PDF/);
  expect(readFileSync(join(cwd, 'tables.tex'), 'utf8')).toContain('\\toprule');
});

test("the task from DEAP is solved, and held against a proof of the page's length", async () => {
  const [page, cwd] = ['docs/from-deap.md', scratchFolder()];
  writeIn(cwd, 'parity.mjs', blocks(page, 'js')[0]);
  writeIn(cwd, 'parity.yaml', blocks(page, 'yaml')[0]);
  await runCommands(cli, page, cwd, {
    evolve: '--generations 2',
    run: '--set repeats=2 --workers 1 --no-report',
  });
  const solved = storedRuns(join(cwd, 'results/parity')).find((run) => run.evaluationsToClosest !== null);
  expect(solved).toMatchObject({ best: { error: 0 }, optimum: { error: 0, operations: 9 } });
  expect(readFileSync(page, 'utf8')).toContain('has 9 gates');
});

test("the guide's typed mutation changes programs of a typed problem, and keeps to their types", async () => {
  const cwd = scratchFolder();
  writeIn(cwd, 'typed.mjs', blocks('docs/own-search.md', 'js')[1]);
  writeIn(cwd, 'typed.json', {
    repeats: 1,
    budget: { generations: 5 },
    problem: { module: join(process.cwd(), 'experiments/examples/classifier.js'), exact: false },
    algorithms: [
      {
        preset: 'textbook',
        population: 50,
        crossoverRate: 0,
        mutationRate: 1,
        mutation: { module: './typed.mjs' },
      },
    ],
  });
  expect((await cli('run typed.json --workers 1 --no-report', { cwd })).status).toBe(0);
  const [{ history }] = storedRuns(join(cwd, 'results/typed'));
  const [, generationOfBest] = history.improvements.at(-1);
  expect(generationOfBest).toBeGreaterThan(0);
});

test('each built-in problem that the starter config suggests is valid in it', async () => {
  const starter = starterConfig('yaml', 'schema.json');
  const problems = [...starter.matchAll(/^# problem: (\{ type: (\w+).*?\})(?: #.*)?$/gm)];
  expect(problems).toHaveLength(3);
  for (const [, problem, type] of problems) {
    const path = writeIn(
      scratchFolder(),
      'a.yaml',
      starter.replace(/^problem:\n( .*\n)+/m, `problem: ${problem}\n`),
    );
    expect((await loadExperiment(path)).experiment.problem.type).toBe(type);
  }
});
