import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { loadExperiment } from '../../src/node/config/load.js';
import { blocks, project, runCommands, SMALL_RUN, wordsOf } from '../support/manual.js';
import { warmCli } from '../support/warm-cli.js';

const cli = warmCli();

const PAGES = [
  'README.md',
  'experiments/README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

test("the README's commands work, in their order", async () => {
  const cwd = project();
  cpSync('experiments', join(cwd, 'experiments'), { recursive: true });
  const outputs = await runCommands(cli, 'README.md', cwd, {
    run: SMALL_RUN,
    fit: '--evaluations 500 --exact none --workers 1',
    lab: '--out lab.html',
  });
  expect(outputs.length).toBeGreaterThan(5);
  for (const file of ['results/quickstart/summary.json', 'results/experiment/report.html', 'figure.pdf'])
    expect(existsSync(join(cwd, file)), file).toBe(true);
});

test('the commands of the page on the search work', async () => {
  const cwd = project();
  cpSync('experiments', join(cwd, 'experiments'), { recursive: true });
  expect((await runCommands(cli, 'docs/search.md', cwd)).length).toBeGreaterThan(1);
});

const sessions = PAGES.flatMap((page) => blocks(page, 'console')).map((block) =>
  block.match(/^\$ (?:npx )?countdown-gp (.*?)\n(.*)/s).slice(1),
);

test.each(sessions)('%s prints what the manual shows', async (command, output) => {
  expect((await cli(wordsOf(command))).stdout).toBe(output);
});

test.each(['docs/library.md', 'docs/fit.md'].flatMap((page) => blocks(page, 'js')))(
  "the library's example %# prints what its comments say",
  (input) => {
    const options = { input, cwd: project(), encoding: 'utf8' };
    const { status, stdout, stderr } = spawnSync(process.execPath, ['--input-type=module'], options);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    const promised = [...input.matchAll(/; \/\/ (.*)/g)].map((match) => match[1]);
    expect(stdout.split('\n')).toEqual(expect.arrayContaining(promised));
  },
);

test('the guide to operators shows the shipped crossover, and its config runs', async () => {
  const [[module], [config]] = ['js', 'yaml'].map((language) => blocks('docs/own-search.md', language));
  expect(module).toBe(readFileSync('experiments/examples/same-size-crossover.js', 'utf8'));
  expect(module.split('\n').length).toBeLessThan(30);
  const cwd = project();
  writeFileSync(join(cwd, 'same-size-crossover.js'), module);
  writeFileSync(join(cwd, 'mine.yaml'), config);
  const summary = (
    await cli(`run mine.yaml ${SMALL_RUN} --set problem.puzzles.deal=2 --set population=50 --json`, {
      cwd,
    })
  ).json();
  expect(summary.algorithms.map(({ runs }) => runs)).toEqual([2, 2, 2]);
});

test("the guide's search spends its budget, and improves on its first population", async () => {
  const cwd = project();
  writeFileSync(join(cwd, 'best-half.js'), blocks('docs/own-search.md', 'js')[2]);
  const config = {
    stop: 'budget',
    budget: { evaluations: 2000 },
    problem: { puzzles: { numbers: [25, 50, 75, 100, 3, 6], target: 952 } },
    algorithms: [{ preset: 'standard', population: 50, search: { module: './best-half.js' } }],
  };
  writeFileSync(join(cwd, 'mine.json'), JSON.stringify(config));
  const { evaluations, history } = (await cli('evolve --config mine.json --json', { cwd })).json();
  expect(evaluations).toBe(2000);
  const [, generationOfBest] = history.improvements.at(-1);
  expect(generationOfBest).toBeGreaterThan(0);
});

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  const anchorsOf = (file) =>
    [...readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const links = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)];
  const broken = links.filter(([, path, anchor]) => {
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test.each([
  ['docs/configs.md', { algorithms: 5, instances: 100 }],
  ['docs/puzzles.md', { algorithms: 3, instances: 22 }],
])('the config of %s loads', async (page, counts) => {
  const cwd = project();
  writeFileSync(join(cwd, 'rounds.csv'), 'drawn,aim\n1 3 7 10 25 50,765\n');
  writeFileSync(join(cwd, 'study.yaml'), blocks(page, 'yaml')[0]);
  const { experiment, instances } = await loadExperiment(join(cwd, 'study.yaml'));
  expect({ algorithms: experiment.algorithms.length, instances: instances.length }).toEqual(counts);
});

test('the indexes name every page and every shipped config', () => {
  const [readme, index] = PAGES.slice(0, 2).map((page) => readFileSync(page, 'utf8'));
  expect(PAGES.slice(1).filter((page) => !readme.includes(`(${page})`))).toEqual([]);
  const files = readdirSync('experiments', { recursive: true, encoding: 'utf8' });
  const configs = files
    .filter((name) => /^[^.]+\.json$/.test(name))
    .map((name) => name.replaceAll('\\', '/'));
  expect(configs.filter((name) => !index.includes(`(${name})`))).toEqual([]);
});
